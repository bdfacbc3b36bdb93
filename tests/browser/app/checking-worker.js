import { createChecker } from "recipe-check/browser";

const checker = createChecker();
self.onmessage = async ({ data }) => self.postMessage(JSON.stringify((await checker).checkRecipeFiles(data)));

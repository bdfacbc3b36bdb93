import { createChecker } from "recipe-check/browser";

const checker = await createChecker();
const worker = new Worker(new URL("./checking-worker.js", import.meta.url), { type: "module" });

/** The serialized Reports of the page and of its worker. */
window.check = (snapshot) =>
  new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve([JSON.stringify(checker.checkRecipeFiles(snapshot)), data]);
    worker.postMessage(snapshot);
  });

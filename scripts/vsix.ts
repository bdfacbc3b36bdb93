// Packs the VS Code extension as build/recipe-check.vsix.

import { join } from "node:path";
import { ROOT } from "./build/compile.js";
import { packExtension } from "./build/vsix.js";

await packExtension(join(ROOT, "build/recipe-check.vsix"));

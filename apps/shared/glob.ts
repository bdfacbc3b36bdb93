// Imported on demand. A dynamic import of the package itself would start Node's slower loader of ES modules.

export { default } from "fast-glob";

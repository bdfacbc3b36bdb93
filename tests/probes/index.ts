// All probes are one module, since compiling takes longer than their tests.

export { probeFences } from "./fences";
export { probeFrontMatter } from "./front-matter";
export { probeGlob } from "./glob";
export { allocate, release } from "./harness";
export { probeIgnore } from "./ignore";
export { probeJson } from "./json";
export { probePacking } from "./packing";
export { probeRegex } from "./regex";
export { probeScript } from "./script";
export { probeUrl } from "./url";
export { parseOnly, probeYaml } from "./yaml";

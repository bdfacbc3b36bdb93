// Installs one thing that tests need, unless it is there. Usage: tsx scripts/setup/install.ts NAME

const INSTALLS: Record<string, () => Promise<unknown>> = {
  python: async () => (await import("./python.js")).ensurePython(),
  node: async () => (await import("./node.js")).ensureNode(),
  browser: async () => (await import("./browser.js")).ensureBrowser(),
  vsce: async () => (await import("../build/vsix.js")).installPacker(),
  probes: async () => (await import("../build/compile.js")).compile("tests/probes/index.ts", "checked"),
  async hosts() {
    const { ensureHost, PI_RELEASES } = await import("./hosts.js");
    for (const release of PI_RELEASES) ensureHost(release);
  },
  "native-checker": async () => (await import("./outside.js")).pythonWithNativeChecker(),
};

const install = INSTALLS[process.argv[2] ?? ""];
if (!install) throw new Error(`give one of ${Object.keys(INSTALLS).join(", ")}`);
await install();

export {};

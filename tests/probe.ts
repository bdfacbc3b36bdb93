import { compile } from "../scripts/build/compile.js";

interface ProbeExports {
  memory: WebAssembly.Memory;
  allocate(size: number): number;
  release(): void;
  [probe: `probe${string}`]: (address: number, length: number) => number;
}

export const PROBES = "tests/probes/index.ts";

/** The probe of `tests/probes/<name>.ts`, with assertions on, as a function from its input to its parsed answer. */
export async function loadProbe<Answer>(name: string): Promise<(input: string | Uint8Array) => Answer> {
  const module = new WebAssembly.Module(await compile(PROBES, "checked"));
  const core = new WebAssembly.Instance(module).exports as unknown as ProbeExports;
  const probe = core[`probe${name.replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase())}`];
  if (!probe) throw new Error(`there is no probe "${name}"`);
  return (input) => {
    const bytes = Buffer.from(input);
    try {
      const address = core.allocate(bytes.length);
      new Uint8Array(core.memory.buffer).set(bytes, address);
      const result = probe(address, bytes.length);
      const [start, length] = new Uint32Array(core.memory.buffer, result, 2);
      return JSON.parse(Buffer.from(core.memory.buffer, start, length).toString());
    } finally {
      core.release();
    }
  };
}

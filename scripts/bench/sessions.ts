import { markdownTable } from "../generate/markdown.js";
import { runSessionScript } from "../setup/node.js";
import { RUNTIME, unpack } from "../setup/outside.js";
import { duration, type Pair, times } from "./timing.js";

function outputOf(script: string, args: string[]): string {
  const { status, stdout } = runSessionScript(script, args, "pipe");
  if (status !== 0) throw new Error("the benchmark of sessions failed");
  return stdout.trim();
}

export function warmSessions(): { title: string; creating: Pair; disposing: Pair }[] {
  return JSON.parse(outputOf("bench", [unpack(RUNTIME)]));
}

type Program = "run" | "runOnLibrary" | "upstream" | "piRecipe" | "pi";

/** `first` is the run that finds no cache. */
export function firstRequests(): Record<Program, { first: number; later: number }> {
  return JSON.parse(outputOf("bench-start", [unpack(RUNTIME)]));
}

export function benchSessions(): string {
  const warm = warmSessions().map(({ title, creating, disposing }) => [
    title,
    ...creating.map(duration),
    times(creating[1] / creating[0]),
    ...disposing.map(duration),
  ]);
  return `${markdownTable(["Agent", "Create", "Upstream", "Speed-up", "Dispose", "Upstream"], warm)}\n\n${outputOf("resume", [])}`;
}

export function benchFirstRequests(): string {
  const { run, runOnLibrary, upstream, piRecipe, pi } = firstRequests();
  const programs = {
    "`recipe-check run`": run,
    "`recipe-check run`, on Pi's library": runOnLibrary,
    "Upstream's session": upstream,
    "`pi --recipe`": piRecipe,
    "`pi -p`": pi,
  };
  const rows = Object.entries(programs).map(([name, { first, later }]) => [name, duration(first), duration(later)]);
  return markdownTable(["Program", "First run", "Later runs"], rows);
}

import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export const TEAM = {
  "package.json": '{"name": "team", "pi": {"extensions": ["ext/a.ts"]}}',
  "ext/a.ts": "export default function () {}\n",
  "skills/triage/SKILL.md": "---\nname: triage\ndescription: Sorts.\n---\nSort.\n",
  "agents/agent.yaml": `name: agent
ai:
  model: openai/gpt-5
  thinking_level: low
tools: [read]
skills: [triage]
subagents: [reviewer]
session:
  retry: {max_retries: 2}
system_instructions:
  content: Be brief.
`,
  "agents/reviewer.yaml": `name: reviewer
from: agent
ai: {thinking_level: high}
subagents: []
system_instructions:
  content: |
    Review.
    Then stop.
`,
};

/** A folder with these files, which lasts as long as the test. */
export function folderWith(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "resolution-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

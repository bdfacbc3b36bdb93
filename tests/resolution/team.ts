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

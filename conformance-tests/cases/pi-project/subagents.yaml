name: with no reader declared, what one of them takes is no fault
base: none
options: { kind: pi-project }
files:
  .pi/agents/a.md: |
    ---
    name: a
    description: Audits. Example: this
    tools: read, web_search
    ---
    Audit.
  .pi/agents/b.md: |
    No front matter.
  .pi/agents/c.md: |
    ---
    tools: [read, bash]
    ---
    Audit.
  .pi/agents/d.md: |
    ---
    name: a
    description: Audits.
    tools: all # everything
    ---
    Audit.
expect: []
resources: { agents: 4, extensions: 0, prompts: 0, skills: 0 }
---
name: an agent that both readers drop
base: none
options: { kind: pi-project }
files:
  .pi/agents/a.md: |
    ---
    name: «team:a»
    ---
    Audit.
expect:
  - warning subagent.dropped
---
name: tools that Pi lacks
base: none
options: { kind: pi-project }
files:
  .pi/agents/a.md: |
    ---
    name: a
    description: Audits.
    tools: «Read», «glob», «run», weigh, subagent
    ---
    Audit.
  .pi/extensions/a.ts: |
    export default function (pi) { pi.registerTool({ name: "weigh", parameters: {}, execute() {} }); }
expect:
  - { is: warning subagent.tool_unknown, says: 'did you mean "read"?', fix: unsafe }
  - { is: warning subagent.tool_unknown, says: 'did you mean "find"?' }
  - warning subagent.tool_unknown
---
name: a tool that another package may have
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {"packages": ["npm:pi-runner"]}
  .pi/agents/a.md: |
    ---
    name: a
    description: Audits.
    tools: run
    ---
    Audit.
expect: []
---
name: agents that pi-subagents drops
base: none
options: { kind: pi-project }
files:
  .pi/agents/a.md: |
    «---»
    name: a
    ---
  .pi/agents/b.md: |
    ---
    name: a
    description: Audits.
    «async»: yes
    ---
    Audit.
  .pi/agents/c.md: |
    ---
    name: a
    description: Audits.
    «fallbackModels»: x
    ---
    Audit.
  .pi/agents/d.md: "«\ufeff»---\nname: d\ndescription: Audits.\n---\n"
  .pi/agents/README.md: |
    Our agents.
  .pi/settings.json: |
    {"packages": ["npm:pi-subagents@0.88.1"]}
expect:
  - error subagent.dropped
  - error subagent.dropped
  - error subagent.dropped
  - error subagent.dropped
---
name: an agent with CRLF, a folded description and a list
base: none
options: { kind: pi-project }
files:
  .pi/agents/sub/a.md: "---\r\nname: a\r\ndescription: >\r\n  Audits: all.\r\ntools:\r\n  - read # only\r\n  - \"bash\"\r\nasync: true\r\n---\r\n"
  .agents/notes.md: |
    Notes.
  .pi/settings.json: |
    {"packages": ["npm:pi-subagents@0.88.1"]}
expect: []
resources: { agents: 1, extensions: 0, prompts: 0, skills: 0 }
---
name: tools that pi-subagents misreads
base: none
options: { kind: pi-project }
files:
  .pi/agents/a.md: |
    ---
    name: a
    description: Audits.
    tools: «[read», bash]
    ---
    Audit.
  .pi/agents/b.md: |
    ---
    name: a
    description: Audits.
    tools:
    «- read»
    ---
    Audit.
  .pi/agents/c.md: |
    ---
    name: a
    description: Audits.
    tools: «read # only»
    ---
    Audit.
  .pi/agents/d.md: |
    ---
    name: a
    description: Audits.
    tools: «none»
    ---
    Audit.
  .pi/settings.json: |
    {"packages": ["npm:pi-subagents@0.88.1"]}
expect:
  - warning subagent.tools_misread
  - warning subagent.tools_misread
  - warning subagent.tools_misread
  - warning subagent.tools_misread
---
name: settings with a byte-order mark, which pi-subagents cannot read
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: "«\ufeff»{\"packages\": [\"npm:pi-subagents\"]}"
expect:
  - { is: error pi_project.json_malformed, fix: safe }
---
name: agents that the YAML reader drops
base: none
options: { kind: pi-project }
files:
  .pi/agents/a.md: |
    ---
    name: «team:a»
    ---
    Audit.
  .pi/agents/b.md: |
    No front matter.
  .pi/agents/sub/c.md: |
    ---
    name: a
    description: Audits.
    tools: read
    ---
    Audit.
  .pi/settings.json: |
    {"packages": [{"source": "npm:@tintinweb/pi-subagents"}]}
expect:
  - error subagent.dropped
  - warning subagent.dropped in .pi/agents/sub/c.md

name: extensions that are not declared
files:
  package.json: |
    {"name": "demo", «"pi"»: {}}
  extensions/count.ts: |
    export default function () {}
append:
  agents/agent.yaml: |
    tools: [count_words]
expect:
  - { is: error package.extensions_undeclared, fix: unsafe }
---
name: such extensions, when no agent counts on their tools
files:
  package.json: |
    {"name": "demo", «"pi"»: {}}
  extensions/count.ts: |
    export default function () {}
append:
  agents/agent.yaml: |
    tools: [read]
expect:
  - warning package.extensions_undeclared
---
name: an empty list beside a full folder
files:
  package.json: |
    {"name": "demo", "pi": {"skills": «[]»}}
  skills/style/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
expect:
  - { is: warning package.folder_unused, fix: unsafe }
---
name: an empty list means the folder under 0.13
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": [], "skills": []}}
  skills/style/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
append:
  agents/agent.yaml: |
    skills: [style]
expect: []
---
name: a system prompt in lower case
files:
  system.md: |
    Be brief.
expect:
  - { is: warning package.file_ignored in system.md, says: SYSTEM.md }
---
name: a skill file in lower case
files:
  skills/style/skill.md: |
    ---
    name: style
    description: House rules.
    ---
expect:
  - warning package.file_ignored in skills/style/skill.md
---
name: an agent in a subfolder
files:
  agents/team/critic.yaml: |
    name: critic
    from: agent
expect:
  - warning package.file_ignored in agents/team/critic.yaml
---
name: a module with the suffix mts
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions"]}}
  extensions/a.ts: |
    export default function () {}
  extensions/b.mts: |
    export default function () {}
expect:
  - warning package.file_ignored in extensions/b.mts
---
name: a module beside an index
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions"]}}
  extensions/index.ts: |
    export default function () {}
  extensions/other.ts: |
    export default function () {}
expect:
  - warning package.file_ignored in extensions/other.ts
---
name: a folder named "judge"
files:
  judge/tone.yaml: |
    name: tone
expect:
  - { is: warning package.file_ignored in judge, says: '"judges"' }
---
name: such a folder with other files
files:
  judge/notes.md: Notes.
expect: []

name: a package of subagents alone
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "crew", "pi": {"subagents": {"agents": ["./crew"]}}}
  crew/a.md: |
    ---
    name: a
    description: Audits.
    tools: read, run
    ---
    Audit.
  crew/b.md: |
    «---»
    name: b
    ---
expect:
  - error subagent.dropped
---
name: a folder of agents that no reader is declared for
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "crew", "pi": {"skills": ["skills"]}}
  skills/a/SKILL.md: |
    ---
    name: a
    description: Handles a.
    ---
    Do it.
  agents/a.md: |
    ---
    name: a
    description: Audits.
    tools: Read, Glob
    ---
    Audit.
  agents/b.md: |
    Prose.
expect: []
---
name: a skill of a package that a .gitignore hides
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "kit", "pi": {"skills": ["skills"]}}
  skills/.gitignore: |
    «/b»
  skills/a/SKILL.md: |
    ---
    name: a
    description: Handles a.
    ---
    Do it.
  skills/b/SKILL.md: |
    ---
    name: b
    description: Handles b.
    ---
    Do it.
expect:
  - warning skill.hidden

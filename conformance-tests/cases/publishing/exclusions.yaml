name: a built extension that .gitignore keeps out
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["dist/index.js"]}}
  dist/index.js: export default function () {}
  .gitignore: |
    node_modules
    «dist/»
expect:
  - { is: warning package.files_unpublished, says: ['"dist/index.js"', under "files"], fix: none }
---
name: .npmignore takes the place of .gitignore
files:
  .gitignore: «agents»
  .npmignore: tests
expect: [warning package.files_uncommitted]
---
name: the root's ignore files do not count beside "files"
files:
  package.json: |
    {"name": "demo", "files": ["agents"], "pi": {}}
  .npmignore: agents
expect: []
---
name: one rule that drops several files
files:
  .npmignore: «*.md»
  SYSTEM.md: Be brief.
  prompts/one.md: One.
expect:
  - { is: warning package.files_unpublished, says: '"prompts/one.md" and "SYSTEM.md"' }
---
name: leaving out one file of several is a choice
files:
  package.json: |
    {"name": "demo", "files": ["agents", "prompts", "!prompts/draft.md"], "pi": {}}
  prompts/draft.md: Draft.
  prompts/one.md: One.
expect: []
---
name: but not when an agent selects it
append:
  agents/agent.yaml: |
    tools: [read]
    skills: [draft]
files:
  package.json: |
    {"name": "demo", "files": ["agents", "skills", «"!skills/draft"»], "pi": {}}
  skills/draft/SKILL.md: "---\nname: draft\ndescription: Drafts.\n---\nDraft.\n"
  skills/style/SKILL.md: "---\nname: style\ndescription: Styles.\n---\nStyle.\n"
expect:
  - { is: warning package.files_unpublished, related: [agents/agent.yaml] }
---
name: an ignore file that cannot be read is no fault
files:
  .gitignore: { unreadable: encoding }
expect: []
---
name: a module that npm packs and git ignores
files:
  package.json: |
    {"name": "demo", "files": ["agents", "a.ts", "lib"], "scripts": {"build": "tsc"}, "pi": {"extensions": ["a.ts"]}}
  a.ts: |
    import "./lib/words.ts";
    export default function () {}
  lib/words.ts: export {};
  .gitignore: «lib/»
expect:
  - { is: warning package.files_uncommitted, says: '"lib/words.ts"', related: [a.ts] }
---
name: a private recipe whose prompts git ignores
files:
  package.json: |
    {"name": "demo", "private": true, "pi": {}}
  prompts/one.md: One.
  .gitignore: «*.md»
expect: [warning package.files_uncommitted]
---
name: git may ignore a build's output, and one prompt of several
files:
  package.json: |
    {"name": "demo", "private": true, "scripts": {"prepare": "tsc"}, "pi": {"extensions": ["dist/index.js"]}}
  dist/index.js: export default function () {}
  prompts/one.md: One.
  prompts/mine.local.md: Mine.
  .gitignore: |
    dist/
    *.local.md
expect: []

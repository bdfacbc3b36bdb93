name: without "pi" the conventional folders load
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo"}
  extensions/a.ts: export default function () {}
  extensions/b/index.js: export default function () {}
  extensions/c/util.ts: export const helper = 1;
  extensions/d.mjs: export const helper = 1;
  skills/group/one/SKILL.md: "---\nname: one\ndescription: Helps.\n---\nHelp.\n"
  prompts/deep/one.md: One.
expect: []
---
name: they load with no manifest at all
base: none
options: { kind: pi-package }
files:
  prompts/one.md: One.
expect: []
---
name: an index hides its siblings
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["./extensions"]}}
  extensions/index.ts: export default function () {}
  extensions/util.ts: export const helper = 1;
expect: []
resources: { agents: 0, extensions: 1, prompts: 0, skills: 0 }
---
name: a folder's own manifest comes before its index
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions"]}}
  extensions/a/package.json: '{"pi": {"extensions": ["one.ts", "two.ts"]}}'
  extensions/a/index.ts: export const helper = 1;
  extensions/a/one.ts: export default function () {}
  extensions/a/two.ts: export default function () {}
expect: []
resources: { agents: 0, extensions: 2, prompts: 0, skills: 0 }
---
name: a loose Markdown file is a skill if it is at the top and has a description
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"skills": ["skills"]}}
  skills/README.md: About.
  skills/one.md: "---\nname: one\ndescription: Helps.\n---\nHelp.\n"
  skills/notes/two.md: "---\nname: two\ndescription: Helps.\n---\nHelp.\n"
  skills/three/SKILL.md: "---\nname: three\ndescription: Helps.\n---\nHelp.\n"
  skills/three/four/SKILL.md: "---\nname: four\ndescription: Helps.\n---\nHelp.\n"
expect: []
resources: { agents: 0, extensions: 0, prompts: 0, skills: 2 }
---
name: a search skips hidden and ignored files
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"prompts": ["prompts"]}}
  prompts/.ignore: draft.md
  prompts/draft.md: Draft.
  prompts/.old/two.md: Two.
  prompts/one.md: One.
expect: []
resources: { agents: 0, extensions: 0, prompts: 1, skills: 0 }
---
name: a search ends although links lead in a circle
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"prompts": ["prompts"]}}
  prompts/again: { symlink: . }
  prompts/one.md: One.
expect: []
resources: { agents: 0, extensions: 0, prompts: 1, skills: 0 }
---
name: globs have braces and classes
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["src/*.{ts,js}", "more/[ab]*.ts"]}}
  src/a.ts: export default function () {}
  src/b.js: export default function () {}
  more/a.ts: export default function () {}
  more/c.ts: export const helper = 1;
expect: []
resources: { agents: 0, extensions: 3, prompts: 0, skills: 0 }
---
name: an exclusion removes, "+" restores and "-" removes for good
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"prompts": ["-prompts/a.md", "+./prompts/b-old.md", "!*-old.md", "prompts", "+prompts/a.md"]}}
  prompts/a.md: A.
  prompts/b-old.md: B.
  prompts/c-old.md: C.
  prompts/d.md: D.
expect: []
resources: { agents: 0, extensions: 0, prompts: 2, skills: 0 }
---
name: a skill is excluded by its folder's name
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"skills": ["skills", "!two"]}}
  skills/one/SKILL.md: "---\nname: one\ndescription: Helps.\n---\nHelp.\n"
  skills/two/SKILL.md: "---\nname: two\ndescription: Helps.\n---\nHelp.\n"
expect: []
resources: { agents: 0, extensions: 0, prompts: 0, skills: 1 }
---
name: a theme that does not parse
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"themes": ["themes"]}}
  themes/dark.json: '{"name": "dark"«]»'
expect:
  - error pi_package.theme_malformed
---
name: themes are published like the rest
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "files": «["README.md"]»}
  themes/dark.json: { content: null }
expect:
  - { is: warning package.files_unpublished, says: '"themes"' }
  - warning file.not_checked in themes/dark.json
---
name: a final "**" takes in the folder that it starts from
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"prompts": ["prompts/**/"]}}
  prompts/one.md: One.
expect: []
resources: { agents: 0, extensions: 0, prompts: 1, skills: 0 }

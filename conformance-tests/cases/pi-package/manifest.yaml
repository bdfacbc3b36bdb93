name: keys that Pi does not read, and dots in paths
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["./src/../index.ts"], "video": "https://example.com/a.mp4", "subagents": {}}}
  index.ts: export default function () {}
expect: []
resources: { agents: 0, extensions: 1, prompts: 0, skills: 0 }
---
name: a string in place of a list
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": «"./index.ts"»}}
  index.ts: export default function () {}
expect:
  - error pi_package.field_invalid
---
name: a misspelt key
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {«"extension"»: ["extensions"]}}
  extensions/a.ts: export default function () {}
expect:
  - { is: warning pi_package.key_misspelt, says: did you mean "extensions"? }
---
name: a misspelt path
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": [«"./indx.ts"»]}}
  index.ts: export default function () {}
expect:
  - { is: error pi_package.path_unmatched, says: did you mean "./index.ts"? }
---
name: a path that is not built yet
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": [«"dist/index.js"»]}}
  .gitignore: dist/
expect:
  - { is: warning pi_package.path_unmatched, says: build }
---
name: braces alone make no glob
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"prompts": [«"{a,b}.md"»]}}
  a.md: A.
expect:
  - { is: error pi_package.path_unmatched, says: is a glob }
---
name: a glob does not see hidden folders
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"prompts": [«".pi/*.md"»]}}
  .pi/a.md: A.
expect:
  - { is: warning pi_package.path_unmatched, says: globs skip }
---
name: a folder with nothing to load
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"skills": [«"skills"»]}}
  skills/one/skill.txt: One.
expect:
  - { is: warning pi_package.path_unmatched, says: no skills }
---
name: a dependency that is not installed
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "dependencies": {"other": "1"}, "pi": {"skills": ["node_modules/other/skills"]}}
  README.md: About.
expect: []
---
name: a path out of the package
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"skills": [«"../skills"»]}}
expect:
  - warning pi_package.path_outside
---
name: an absolute path, under the publish profile
base: none
options: { kind: pi-package, profile: publish }
files:
  package.json: |
    {"name": "demo", "pi": {"skills": [«"/srv/skills"»]}}
expect:
  - error pi_package.path_outside
---
name: an exclusion with "./"
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"prompts": ["./prompts", «"!./prompts/b.md"»]}}
  prompts/a.md: A.
  prompts/b.md: B.
expect:
  - { is: warning pi_package.exclusion_ineffective, fix: safe }
resources: { agents: 0, extensions: 0, prompts: 2, skills: 0 }
---
name: without its "./" a bare name would exclude its namesakes too
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"prompts": ["a.md", "more", «"!./a.md"»]}}
  a.md: A.
  more/b.md: B.
expect:
  - { is: warning pi_package.exclusion_ineffective, fix: unsafe }
---
name: a glob that takes in a file that is no module
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*"]}}
  extensions/a.ts: export default function () {}
  extensions/README.md: About.
expect:
  - error pi_package.extension_non_loadable in extensions/README.md
---
name: a conventional folder that "pi" does not list
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", «"pi"»: {"extensions": ["index.ts"]}}
  index.ts: export default function () {}
  skills/one/SKILL.md: "---\nname: one\ndescription: Helps.\n---\nHelp.\n"
expect:
  - { is: warning pi_package.folder_undeclared, fix: unsafe }
---
name: such a folder that an extension may hand to Pi
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["index.ts"]}}
  index.ts: |
    export default (pi) => pi.on("resources_discover", () => ({ skillPaths: [locate("skills")] }));
  skills/one/SKILL.md: "---\nname: one\ndescription: Helps.\n---\nHelp.\n"
expect: []
---
name: a package with nothing in it
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": «{}»}
expect:
  - error pi_package.empty
---
name: an index alone loads only from a local path
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo"}
  index.ts: export default function () {}
expect:
  - warning pi_package.empty in package.json
---
name: so it cannot be published like that
base: none
options: { kind: pi-package, profile: publish }
files:
  package.json: |
    {"name": "demo"}
  index.ts: export default function () {}
expect:
  - error pi_package.empty in package.json
---
name: a byte-order mark, which Pi passes over
base: none
options: { kind: pi-package }
files:
  package.json: "\uFEFF{\"name\": \"demo\", \"pi\": {\"prompts\": [\"a.md\"]}}"
  a.md: A.
expect: []
resources: { agents: 0, extensions: 0, prompts: 1, skills: 0 }
---
name: a "pi" with no list leaves the conventional folders to newer releases of Pi
base: none
options: { kind: pi-package }
files:
  extensions/a.ts: |
    import «"./missing.ts"»;
    export default function () {}
  package.json: |
    {"name": "demo", «"pi"»: {"image": "https://example.com/a.png"}}
expect:
  - error extension.import_missing
  - { is: warning pi_package.folder_undeclared, says: by Pi 0.86 }
---
name: a path left over from skills that are gone
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["index.ts"], "skills": [«"skills"»]}}
  index.ts: export default function () {}
expect:
  - warning pi_package.path_unmatched
---
name: but a typo loses the skills
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["index.ts"], "skills": [«"skils"»]}}
  index.ts: export default function () {}
  skills/one/SKILL.md: "---\nname: one\ndescription: Helps.\n---\nHelp.\n"
expect:
  - error pi_package.path_unmatched
---
name: a folder that is no package
base: none
options: { kind: pi-package }
files:
  README.md: About.
expect:
  - error package.manifest_missing in package.json

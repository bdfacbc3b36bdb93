name: npm takes a "main" that starts with "./" as written, and so leaves it out
options: { profile: publish }
files:
  package.json: |
    {"name": "demo", "main": "./src/a.ts", "files": «["agents"]», "pi": {"extensions": ["src/a.ts"]}}
  src/a.ts: export default function () {}
expect:
  - error package.files_unpublished
---
name: but it tidies the path of a "bin"
options: { profile: publish }
files:
  package.json: |
    {"name": "demo", "bin": "./src/a.ts", "files": ["agents"], "pi": {"extensions": ["src/a.ts"]}}
  src/a.ts: export default function () {}
expect: []
---
name: a pattern that names folders, of which only npm 12 packs the contents
options: { profile: publish }
files:
  package.json: |
    {"name": "demo", "files": «["{agents,dist}"]», "pi": {}}
expect:
  - { is: warning package.files_unpublished, says: npm 11 would }
---
name: a name in the wrong case, which only npm 11 takes
options: { profile: publish }
files:
  package.json: |
    {"name": "demo", "files": «["agents", "system.md"]», "pi": {}}
  SYSTEM.md: Be brief.
expect:
  - { is: warning package.files_unpublished, says: npm 12 would, fix: safe }
---
name: a name that npm never packs
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["cvs/index.ts"]}}
  cvs/index.ts: export default function () {}
expect:
  - { is: warning package.files_unpublished in package.json, says: skips such names }

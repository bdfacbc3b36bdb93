name: an extension that "files" leaves out
files:
  package.json: |
    {"name": "demo", "files": «["agents"]», "pi": {"extensions": ["index.ts"]}}
  index.ts: export default function () {}
expect:
  - { is: warning package.files_unpublished, says: '"index.ts"', related: [package.json], fix: safe }
fixed:
  package.json: |
    {"name": "demo", "files": ["agents", "index.ts"], "pi": {"extensions": ["index.ts"]}}
---
name: all that the list lacks is one diagnostic
files:
  package.json: |
    {"name": "demo", "files": «["README.md"]», "pi": {}}
  SYSTEM.md: Be brief.
  prompts/one.md: One.
  prompts/two.md: Two.
expect:
  - { is: warning package.files_unpublished, says: '"agents", "prompts" and "SYSTEM.md"', fix: unsafe }
fixed:
  package.json: |
    {"name": "demo", "files": ["README.md", "agents", "prompts", "SYSTEM.md"], "pi": {}}
---
name: it is an error under the publish profile
options: { profile: publish }
files:
  package.json: |
    {"name": "demo", "files": «[]», "pi": {}}
expect:
  - error package.files_unpublished
---
name: a private package is not published
files:
  package.json: |
    {"name": "demo", "private": true, "files": [], "pi": {}}
expect: []
---
name: a complete list, in any of npm's spellings
files:
  package.json: |
    {"name": "demo", "main": "index.ts", "files": ["./agents/", "/SYSTEM.md", "prompts/*.{md,txt}"],
     "pi": {"extensions": ["index.ts"]}}
  index.ts: export default function () {}
  SYSTEM.md: Be brief.
  prompts/one.md: One.
expect: []
---
name: a pattern without a slash does not open folders
files:
  package.json: |
    {"name": "demo", "files": «["*.yaml"]», "pi": {}}
expect:
  - { is: warning package.files_unpublished, says: '"agents"' }
---
name: a pattern that cannot be read draws no verdict
files:
  package.json: |
    {"name": "demo", "files": ["@(agents|prompts)/**"], "pi": {}}
expect: []
---
name: a package that is published from another folder
files:
  package.json: |
    {"name": "demo", "files": [], "publishConfig": {"directory": "out"}, "pi": {}}
expect: []
---
name: the fix never lists the whole of a hidden folder
files:
  package.json: |
    {"name": "demo", "files": «["agents"]», "pi": {"prompts": [".pi/prompts"]}}
  .pi/prompts/one.md: One.
expect:
  - warning package.files_unpublished
fixed:
  package.json: |
    {"name": "demo", "files": ["agents", ".pi/prompts/one.md"], "pi": {"prompts": [".pi/prompts"]}}
---
name: npm packs no links
files:
  package.json: |
    {"name": "demo", "files": ["agents", "SYSTEM.md", "README.md"], "pi": {}}
  README.md: Be brief.
  SYSTEM.md: { symlink: README.md }
expect:
  - { is: warning package.files_unpublished in SYSTEM.md, says: no links }
---
name: the publish profile checks a private package too
options: { profile: publish }
files:
  package.json: |
    {"name": "demo", "private": true, "files": «[]», "pi": {}}
expect:
  - error package.files_unpublished

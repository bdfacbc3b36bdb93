name: a folder with no manifest
base: none
expect:
  - { is: error package.manifest_missing in package.json, says: not a Pi recipe }
resources: {}
---
name: a project of another tool
base: none
files:
  project.json: |
    {}
expect:
  - { is: error package.manifest_missing in package.json, says: farmslot }
---
name: a manifest whose text was not supplied
files:
  package.json: { content: null }
expect:
  - error package.manifest_unreadable in package.json
---
name: a trailing comma
files:
  package.json: |
    {"name": "demo", "pi": {}«,»}
expect:
  - { is: error package.manifest_malformed, says: comma, fix: safe }
---
name: a manifest that is an array
files:
  package.json: |
    «[]»
expect:
  - error package.manifest_invalid
---
name: a plain npm package
files:
  agents/agent.yaml: null
  package.json: |
    «{"name": "demo"}»
expect:
  - { is: error package.pi_missing, says: not a Pi recipe }
---
name: a pi with a capital
files:
  package.json: |
    «{"name": "demo", "Pi": {}}»
expect:
  - { is: error package.pi_missing, says: lower case }
---
name: a pi that is not an object
files:
  package.json: |
    {"name": "demo", "pi": «true»}
expect:
  - error package.pi_missing
---
name: an empty pi under 0.13
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": «{}»}
expect:
  - error package.pi_missing
---
name: a manifest with no name
files:
  package.json: |
    «{"pi": {}}»
expect:
  - error package.name_missing
---
name: a blank name
files:
  package.json: |
    {"name": «" "», "pi": {}}
expect:
  - error package.name_missing
---
name: a version that is a number
files:
  package.json: |
    {"name": "demo", "pi": {}, "version": «1»}
expect:
  - warning package.version_invalid
---
name: no description under 0.13
base: "0.13"
files:
  package.json: |
    «{"name": "demo", "pi": {"agents": ["agents"]}}»
expect:
  - warning package.description_missing
---
name: an unknown key in pi
files:
  package.json: |
    {"name": "demo", "pi": {«"themes"»: []}}
expect:
  - error pi.unknown_key
---
name: an unknown key in pi under 0.13
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"], «"themes"»: []}}
expect:
  - error pi.unknown_key
---
name: a key given twice
files:
  package.json: |
    {"name": "demo", "pi": {}, «"name"»: "other"}
expect:
  - warning json.duplicate_key
---
name: SYSTEM.md as a folder
files:
  SYSTEM.md/intro.md: |
    Be brief.
expect:
  - error package.system_prompt_invalid in SYSTEM.md
---
name: SYSTEM.md that may not be read
files:
  SYSTEM.md: { unreadable: permission }
expect:
  - error file.unreadable in SYSTEM.md
---
name: files that no rule needs may be anything
files:
  logo.png: { unreadable: encoding }
  README.md: { content: null }
expect: []
---
name: files that a rule needs, and whose text is not supplied
files:
  SYSTEM.md: { content: null }
  skills/style/SKILL.md: { content: null }
expect:
  - { is: warning file.not_checked in SYSTEM.md, says: '1 more: "skills/style/SKILL.md"' }

name: agents as one string
files:
  package.json: |
    {"name": "demo", "pi": {"agents": «"agents"»}}
expect:
  - { is: error pi.agents_invalid, fix: safe }
---
name: a pattern for agents listed twice
files:
  package.json: |
    {"name": "demo", "pi": {"agents": ["agents", «"agents"»]}}
expect:
  - { is: error pi.agents_duplicate, fix: safe }
---
name: agents outside the recipe
files:
  package.json: |
    {"name": "demo", "pi": {"agents": [«"../shared/agents"»]}}
expect:
  - { is: error package.agents_invalid, says: out of the recipe, fix: none }
---
name: a pattern for agents that matches nothing
files:
  package.json: |
    {"name": "demo", "pi": {"agents": [«"more/*"»]}}
expect:
  - error package.agents_unmatched
---
name: extensions as one string
files:
  extensions/a.ts: |
    export default function () {}
  package.json: |
    {"name": "demo", "pi": {"extensions": «"extensions"»}}
expect:
  - { is: error pi.extensions_invalid, fix: safe }
---
name: a pattern for extensions listed twice
files:
  extensions/a.ts: |
    export default function () {}
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions", «"extensions"»]}}
expect:
  - { is: error pi.extensions_duplicate, fix: safe }
---
name: extensions outside the recipe
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": [«"../shared/extensions"»]}}
expect:
  - { is: error package.extensions_invalid, says: out of the recipe, fix: none }
---
name: a pattern for extensions that matches nothing
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": [«"more/*"»]}}
expect:
  - error package.extensions_unmatched
---
name: skills as one string
files:
  skills/style/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
  package.json: |
    {"name": "demo", "pi": {"skills": «"skills"»}}
expect:
  - { is: error pi.skills_invalid, fix: safe }
---
name: a pattern for skills listed twice
files:
  skills/style/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
  package.json: |
    {"name": "demo", "pi": {"skills": ["skills", «"skills"»]}}
expect:
  - { is: error pi.skills_duplicate, fix: safe }
---
name: skills outside the recipe
files:
  package.json: |
    {"name": "demo", "pi": {"skills": [«"../shared/skills"»]}}
expect:
  - { is: error package.skills_invalid, says: out of the recipe, fix: none }
---
name: a pattern for skills that matches nothing
files:
  package.json: |
    {"name": "demo", "pi": {"skills": [«"more/*"»]}}
expect:
  - error package.skills_unmatched
---
name: prompts as one string
files:
  prompts/a.md: |
    Go on.
  package.json: |
    {"name": "demo", "pi": {"prompts": «"prompts"»}}
expect:
  - { is: error pi.prompts_invalid, fix: safe }
---
name: a pattern for prompts listed twice
files:
  prompts/a.md: |
    Go on.
  package.json: |
    {"name": "demo", "pi": {"prompts": ["prompts", «"prompts"»]}}
expect:
  - { is: error pi.prompts_duplicate, fix: safe }
---
name: prompts outside the recipe
files:
  package.json: |
    {"name": "demo", "pi": {"prompts": [«"../shared/prompts"»]}}
expect:
  - { is: error package.prompts_invalid, says: out of the recipe, fix: none }
---
name: a pattern for prompts that matches nothing
files:
  package.json: |
    {"name": "demo", "pi": {"prompts": [«"more/*"»]}}
expect:
  - error package.prompts_unmatched
---
name: a pattern that is not text
files:
  package.json: |
    {"name": "demo", "pi": {"agents": ["agents", «null»]}}
expect:
  - error pi.agents_invalid
---
name: an absolute path
files:
  package.json: |
    {"name": "demo", "pi": {"agents": [«"/srv/agents"»]}}
expect:
  - { is: error package.agents_invalid, says: absolute }
---
name: a way out under 0.13
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"skills": [«"..\\skills"»]}}
expect:
  - error package.skills_invalid
---
name: a detour that stays inside
files:
  package.json: |
    {"name": "demo", "pi": {"agents": [«"agents/../agents"»]}}
expect:
  - { is: error package.agents_invalid, fix: unsafe }
---
name: the root as a pattern
files:
  package.json: |
    {"name": "demo", "pi": {"agents": [«"."»]}}
expect:
  - error package.agents_invalid
---
name: three leading dots
files:
  package.json: |
    {"name": "demo", "pi": {"agents": [«"./././agents"»]}}
expect:
  - { is: error package.agents_invalid, fix: safe }
---
name: spellings that the host accepts
files:
  package.json: |
    {"name": "demo", "pi": {"agents": ["././agents/"], "skills": ["./skills\\**/SKILL.md"], "prompts": ["pro**.md"], "extensions": ["extensions/?.TS"]}}
  skills/style/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
  prompts/a.md: |
    Go on.
  extensions/a.TS: |
    export default function () {}
expect: []
---
name: white space around a pattern
files:
  package.json: |
    {"name": "demo", "pi": {"agents": [«" agents "»]}}
expect:
  - { is: error package.agents_unmatched, fix: safe }
---
name: a misspelt folder
files:
  package.json: |
    {"name": "demo", "pi": {"agents": [«"agent/*.yaml"»]}}
expect:
  - { is: error package.agents_unmatched, says: '"agents/*.yaml"', fix: unsafe }
---
name: everything below an empty folder
files:
  package.json: |
    {"name": "demo", "pi": {"skills": [«"skills/**"»]}}
expect:
  - error package.skills_unmatched
directories: [skills]
---
name: a glob does not enter node_modules
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": [«"**/*.ts"»]}}
  node_modules/pack/index.ts: |
    export default function () {}
expect:
  - error package.extensions_unmatched
---
name: a negated pattern
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*.ts", «"!extensions/*.test.ts"»]}}
  extensions/a.ts: |
    export default function () {}
expect:
  - { is: error package.extensions_unmatched, says: no negation }
---
name: braces in a pattern
files:
  package.json: |
    {"name": "demo", "pi": {"agents": [«"agents/*.{yaml,yml}"»]}}
expect:
  - { is: error package.agents_unmatched, says: no braces }
---
name: a glob that matches nothing is a warning under 0.13
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"prompts": [«"prompts/*.md"»]}}
expect:
  - warning package.prompts_unmatched
---
name: a path that is not there is an error under 0.13
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"prompts": [«"prompts"»]}}
expect:
  - error package.prompts_unmatched

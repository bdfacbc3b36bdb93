name: a warning turned off
files:
  package.json: |
    {"name": "demo", "pi": {}, "recipeCheck": {"rules": {"agent.tool_unknown": "off"}}}
append:
  agents/agent.yaml: |
    tools: [browse]
expect: []
---
name: a warning made an error
files:
  package.json: |
    {"name": "demo", "pi": {}, "recipeCheck": {"rules": {"agent.tool_unknown": "error"}}}
append:
  agents/agent.yaml: |
    tools: [«browse»]
expect:
  - error agent.tool_unknown
---
name: an error cannot be turned off
files:
  package.json: |
    {"name": "demo", "pi": {}, "recipeCheck": {"rules": {«"agent.key_unknown"»: "off"}}}
append:
  agents/agent.yaml: |
    «colour»: blue
expect:
  - error agent.key_unknown
  - warning config.rule_not_warning
---
name: a warning that a profile makes an error cannot be turned off there
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "recipeCheck": {"rules": {"package.lockfile_not_pnpm": "off"}}}
  yarn.lock: { content: null }
expect:
  - error package.lockfile_not_pnpm in yarn.lock
---
name: an error of a rule that is sometimes a warning cannot be turned off
files:
  package.json: |
    {"name": "demo", "pi": {}, "recipeCheck": {"rules": {"file.unreadable": "off"}}}
  SYSTEM.md: { unreadable: permission }
expect:
  - error file.unreadable in SYSTEM.md
---
name: the rules are ignored on request
options: { recipeConfig: false }
files:
  package.json: |
    {"name": "demo", "pi": {}, "recipeCheck": {"rules": {"agent.tool_unknown": "off"}}}
append:
  agents/agent.yaml: |
    tools: [«browse»]
expect:
  - warning agent.tool_unknown
---
name: outdated places turned off
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}, "recipeCheck": {"rules": {"edition.outdated": "off"}}}
append:
  agents/agent.yaml: |
    extensions: {include: []}
expect: []
---
name: a rule that does not exist
files:
  package.json: |
    {"name": "demo", "pi": {}, "recipeCheck": {"rules": {«"agent.tools_unknown"»: "off"}}}
expect:
  - { is: warning config.rule_unknown, says: '"agent.tool_unknown"' }
---
name: a rule set to warning
files:
  package.json: |
    {"name": "demo", "pi": {}, "recipeCheck": {"rules": {"agent.key_unknown": «"warning"»}}}
expect:
  - error config.invalid
---
name: an edition as a number
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}, "recipeCheck": {"edition": «0.13»}}
expect:
  - { is: error config.invalid, fix: safe }

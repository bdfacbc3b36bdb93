name: an heir that only changes the thinking level
files:
  agents/helper.yaml: |
    name: helper
    from: agent
    ai: {thinking_level: high}
append:
  agents/agent.yaml: |2
      options: {temperature: 0}
    tools: [read]
expect: []
---
name: an unknown base
append:
  agents/agent.yaml: |
    from: «base»
expect:
  - error agent.from_missing
---
name: a base that is not text
append:
  agents/agent.yaml: |
    from: «[base]»
expect:
  - error agent.from_invalid
---
name: a base that is not kebab-case
files:
  agents/base.yaml: |
    name: base
    ai: {model: openai/gpt-5}
append:
  agents/agent.yaml: |
    from: «Base»
expect:
  - { is: error agent.from_invalid, says: '"base"' }
---
name: an agent that inherits from itself
append:
  agents/agent.yaml: |
    from: «agent»
expect:
  - error agent.from_cycle
---
name: a circle of two, with an heir outside it
files:
  agents/base.yaml: |
    name: base
    from: «agent»
  agents/helper.yaml: |
    name: helper
    from: agent
append:
  agents/agent.yaml: |
    from: base
expect:
  - error agent.from_cycle
---
name: a circle under 0.13
base: "0.13"
append:
  agents/agent.yaml: |
    from: «agent»
expect:
  - error agent.from_cycle
---
name: an inheriting agent that names a model loses the base's settings
files:
  agents/helper.yaml: |
    name: helper
    from: agent
    ai: {model: «openai/gpt-5»}
append:
  agents/agent.yaml: |2
      thinking_level: high
expect:
  - { is: warning agent.inherited_settings_lost, says: '"thinking_level"', related: [agents/agent.yaml] }
---
name: an heir that restates the settings loses nothing
files:
  agents/helper.yaml: |
    name: helper
    from: agent
    ai: {model: openai/gpt-5, thinking_level: low}
append:
  agents/agent.yaml: |2
      thinking_level: high
expect: []
---
name: an inheriting agent that names a model keeps the settings under 0.13
base: "0.13"
files:
  agents/helper.yaml: |
    name: helper
    from: agent
    model: {name: openai/gpt-5}
expect: []
---
name: an heir's mcp drops the base's mode
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  agents/helper.yaml: |
    name: helper
    from: agent
    tools: [bash]
    «mcp»: {servers: {crm: {include: [update]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [search]}
expect:
  - { is: warning agent.inherited_settings_lost, says: mode }
---
name: an heir clears mcp on purpose
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  agents/helper.yaml: |
    name: helper
    from: agent
    mcp: {servers: {}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [search]}
expect: []
---
name: an agent inherits itself as a subagent
files:
  agents/helper.yaml: |
    name: helper
    from: «agent»
append:
  agents/agent.yaml: |
    subagents: [helper]
expect:
  - warning agent.subagent_self_inherited
---
name: an inheriting agent appends under a base that replaces
files:
  agents/helper.yaml: |
    name: helper
    from: agent
    system_instructions: {mode: «append», content: Be kind.}
append:
  agents/agent.yaml: |
    system_instructions: {mode: replace, content: Be brief.}
expect:
  - warning agent.system_instructions_mode_inherited
---
name: an heir that leaves the mode to its base
files:
  agents/helper.yaml: |
    name: helper
    from: agent
    system_instructions: {content: Be kind.}
append:
  agents/agent.yaml: |
    system_instructions: {mode: replace, content: Be brief.}
expect: []

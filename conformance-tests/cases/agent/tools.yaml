name: the built-in tools
append:
  agents/agent.yaml: |
    tools: [read, bash, edit, write, grep, find, ls]
expect: []
---
name: tools as one string
append:
  agents/agent.yaml: |
    tools: «read, bash»
expect:
  - { is: error agent.tools_invalid, says: "[read, bash]", fix: safe }
---
name: a tool that is not text
append:
  agents/agent.yaml: |
    tools: [read, «7»]
expect:
  - error agent.tools_invalid
---
name: a tool listed twice
append:
  agents/agent.yaml: |
    tools: [read, «read»]
expect:
  - { is: error agent.tools_duplicate, fix: safe }
---
name: a tool listed twice under 0.13
base: "0.13"
files:
  agents/helper.yaml: |
    name: helper
    from: agent
    tools: [read, read]
expect: []
---
name: the agent tool in the list
append:
  agents/agent.yaml: |
    tools: [read, «agent»]
expect:
  - { is: error agent.tools_reserved, fix: unsafe }
---
name: the agent tool beside subagents
append:
  agents/agent.yaml: |
    tools: [read, «agent»]
    subagents: [helper]
files:
  agents/helper.yaml: |
    name: helper
    ai: {model: openai/gpt-5}
expect:
  - { is: error agent.tools_reserved, fix: safe }
---
name: another key for "from" hides no tools
files:
  agents/agent.yaml: |
    name: agent
    «extends»: base
    ai: {model: openai/gpt-5}
    skills: [style]
  agents/base.yaml: |
    name: base
    ai: {model: openai/gpt-5}
    tools: [read]
  skills/style/SKILL.md: "---\nname: style\ndescription: Style.\n---\n"
expect:
  - { is: error agent.key_unknown, says: from }
---
name: the tools of an MCP server in the list, said once
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["find_contact", "add_note"]}}]}}}
append:
  agents/agent.yaml: |
    tools: [«find_contact», crm.add_note]
expect:
  - { is: warning agent.tool_unknown, says: selected under "mcp", related: [agents/agent.yaml] }
---
name: an unknown tool
append:
  agents/agent.yaml: |
    tools: [«browse»]
expect:
  - { is: warning agent.tool_unknown, fix: none }
---
name: tools by the names of another product
append:
  agents/agent.yaml: |
    tools: [«Read», «glob»]
expect:
  - { is: warning agent.tool_unknown, says: did you mean "read"? }
  - { is: warning agent.tool_unknown, says: did you mean "find"? }
---
name: all as a tool
append:
  agents/agent.yaml: |
    tools: [«all»]
expect:
  - { is: warning agent.tool_unknown, says: only names }
---
name: a star in a list of tools
append:
  agents/agent.yaml: |
    tools: [«"*"»]
expect:
  - { is: warning agent.tool_unknown, says: only names }
---
name: tools that a session makes, or that are selected elsewhere
append:
  agents/agent.yaml: |
    tools: [«tool_search», «mcp_crm_search», «channels», «channel_reply»]
expect:
  - { is: warning agent.tool_unknown, says: the session adds it }
  - { is: warning agent.tool_unknown, says: under "mcp" }
  - { is: warning agent.tool_unknown, says: '"pi.channels"' }
  - { is: warning agent.tool_unknown, says: one tool }
---
name: tools as a selection
files:
  package.json: |
    {"name": "demo", "pi": {"search": [{"provider": "exa"}]}}
append:
  agents/agent.yaml: |
    tools: {mode: tools, include: ["*"], exclude: [write], defer: [web_search]}
expect: []
---
name: a selection with an unknown mode
append:
  agents/agent.yaml: |
    tools: {mode: «shell», include: [bash]}
expect:
  - error agent.tools_invalid
---
name: a selection in the mode cli with no bash
append:
  agents/agent.yaml: |
    tools: {mode: «cli», include: [read]}
expect:
  - { is: error agent.tools_invalid, says: '"bash"' }
---
name: a selection that defers a built-in tool
append:
  agents/agent.yaml: |
    tools: {include: [read], defer: [«read»]}
expect:
  - error agent.tools_invalid
---
name: a selection that defers a tool that it lacks
append:
  agents/agent.yaml: |
    tools: {include: [read], defer: [«mail»]}
expect:
  - error agent.tools_invalid
---
name: a selection that excludes everything
append:
  agents/agent.yaml: |
    tools: {include: [read], exclude: [«"*"»]}
expect:
  - error agent.tools_invalid
---
name: skills with no tool to read them
files:
  skills/style/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
append:
  agents/agent.yaml: |
    tools: [edit]
    «skills»: [style]
expect:
  - { is: warning agent.skills_unreachable, fix: unsafe }
---
name: skills with bash to read them
files:
  skills/style/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
append:
  agents/agent.yaml: |
    tools: [bash]
    skills: [style]
expect: []
---
name: an heir that drops the tool to read its skills
files:
  skills/style/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
  agents/helper.yaml: |
    name: helper
    from: agent
    «tools»: [edit]
append:
  agents/agent.yaml: |
    tools: [read]
    skills: [style]
expect:
  - warning agent.skills_unreachable
---
name: a base that leaves the tools to its heirs
files:
  skills/style/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
  agents/agent.yaml: |
    name: agent
    from: base
    tools: [read]
  agents/base.yaml: |
    name: base
    ai: {model: openai/gpt-5}
    skills: [style]
expect: []

name: an agent narrows the package's policy
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        CRM: {include: ["*"], exclude: [update], defer: ["*"], eager: [search]}
expect: []
---
name: an mcp block that is not a mapping
append:
  agents/agent.yaml: |
    mcp: «[crm]»
expect:
  - error agent.mcp_invalid
---
name: a server that is not a mapping
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: «true»
expect:
  - error agent.mcp_invalid
---
name: an include that is not a list
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: «search»}
expect:
  - { is: error agent.mcp_invalid, fix: safe }
---
name: an unknown mode
append:
  agents/agent.yaml: |
    mcp: {mode: «shell», servers: {}}
expect:
  - error agent.mcp_mode_invalid
---
name: an mcp block with no servers
append:
  agents/agent.yaml: |
    mcp: «{mode: tools}»
expect:
  - error agent.mcp_servers_invalid
---
name: servers as a list
append:
  agents/agent.yaml: |
    mcp: {servers: «[crm]»}
expect:
  - error agent.mcp_servers_invalid
---
name: allow in place of include
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {«allow»: [search]}
expect:
  - { is: error agent.mcp_key_unknown, says: '"include"' }
---
name: a blank server id
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        «""»: {include: [search]}
expect:
  - error agent.mcp_server_invalid
---
name: two spellings of one server
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [search]}
        «CRM»: {include: [update]}
expect:
  - error agent.mcp_server_collision
---
name: an undeclared server
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        «crm»: {include: [search]}
expect:
  - error agent.mcp_server_undeclared
---
name: a tool that the package does not allow
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [«delete»]}
expect:
  - { is: error agent.mcp_tool_undeclared, related: [package.json] }
---
name: a tool that the package excludes
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["*"], "exclude": ["delete"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [«delete»]}
expect:
  - { is: error agent.mcp_tool_undeclared, says: excludes }
---
name: a selector with a partial wildcard
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [«"sea*"»]}
expect:
  - error agent.mcp_selector_invalid
---
name: a wildcard in exclude
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [search], exclude: [«"*"»]}
expect:
  - error agent.mcp_selector_invalid
---
name: a selector listed twice
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [search, «search»]}
expect:
  - error agent.mcp_selector_duplicate
---
name: a server with no include
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        «crm»: {}
expect:
  - warning agent.mcp_include_missing
---
name: the mode cli with no bash
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    «mcp»: {servers: {crm: {include: [search]}}}
expect:
  - { is: warning agent.mcp_needs_bash, fix: none }
---
name: defer in the mode cli
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    tools: [bash]
    mcp: {mode: cli, servers: {crm: {include: [search], «defer»: []}}}
expect:
  - error agent.mcp_activation_invalid
---
name: eager with no mode
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    tools: [bash]
    mcp: {servers: {crm: {include: [search], «eager»: [search]}}}
expect:
  - error agent.mcp_activation_invalid
---
name: codemode has eager and no defer
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp: {mode: codemode, servers: {crm: {include: ["*"], eager: [search], «defer»: [update]}}}
expect:
  - error agent.mcp_activation_invalid
---
name: a wildcard beside a name in defer
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: ["*"], defer: [«"*"», search]}
expect:
  - error agent.mcp_activation_selector_invalid
---
name: a deferred tool that the agent does not select
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [search], defer: [«update»]}
expect:
  - error agent.mcp_activation_tool_unauthorized
---
name: an eager tool that the package does not allow
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: ["*"], eager: [«delete»]}
expect:
  - error agent.mcp_activation_tool_unauthorized
---
name: a server behind one of the agent's tools
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
    tools: [read]
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [search], behind: [read]}
expect: []
---
name: defer beside behind
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
    tools: [read]
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [search], behind: [read], «defer»: [search]}
expect:
  - error agent.mcp_behind_activation
---
name: a server behind a tool that the agent lacks
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [search], behind: [«lookup»]}
expect:
  - error agent.mcp_behind_tool_undeclared
---
name: a flat block merges by server under 0.13
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  agents/helper.yaml: |
    name: helper
    from: agent
    mcp: {crm: {exclude: [update]}}
append:
  agents/agent.yaml: |
    mcp: {crm: {include: ["*"]}}
expect: []
---
name: an undeclared server with no include under 0.13
base: "0.13"
append:
  agents/agent.yaml: |
    mcp: {«crm»: {}}
expect:
  - error agent.mcp_server_undeclared
---
name: a tool beyond the package's policy under 0.13
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp: {crm: {include: [«delete»]}}
expect:
  - error agent.mcp_tool_undeclared

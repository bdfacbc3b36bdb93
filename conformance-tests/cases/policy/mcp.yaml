name: a denied tool, by name and through a wildcard
options: { policy: { mcp: { deny: [Zendesk.delete_ticket] } } }
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "zendesk", "tools": {"include": ["*"]}}]}}}
  agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
    mcp: {mode: tools, servers: {zendesk: {include: [get_ticket, «delete_ticket»]}}}
  agents/b.yaml: |
    name: b
    from: agent
    mcp: {mode: tools, servers: {zendesk: {include: [«"*"»]}}}
  agents/c.yaml: |
    name: c
    from: agent
    mcp: {mode: tools, servers: {zendesk: {include: ["*"], exclude: [delete_ticket]}}}
expect:
  - { is: error policy.mcp, says: '"zendesk.delete_ticket"' }
  - { is: error policy.mcp, says: add "delete_ticket" to "exclude" }
---
name: no list of exceptions rules out a pattern
options: { policy: { mcp: { deny: ["*.delete_*"] } } }
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "zendesk", "tools": {"include": ["*"]}}]}}}
append:
  agents/agent.yaml: |
    mcp: {mode: tools, servers: {zendesk: {include: [«"*"»], exclude: [delete_ticket]}}}
expect: [error policy.mcp]
---
name: a wildcard is only as wide as the package's list
options: { policy: { mcp: { allow: ["zendesk.get_*"] } } }
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "zendesk", "tools": {"include": ["get_ticket", «"merge"»]}}]}}}
append:
  agents/agent.yaml: |
    mcp: {mode: tools, servers: {zendesk: {include: ["*"]}}}
expect: [error policy.mcp]
---
name: all of a server needs a pattern for all of it, however its id is spelt
options: { policy: { mcp: { allow: ["zendesk.get_*", team wiki] } } }
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [
      {"id": "zendesk", "tools": {"include": ["*"]}}, {"id": "team-wiki", "tools": {"include": ["*"]}}]}}}
append:
  agents/agent.yaml: |
    mcp: {mode: tools, servers: {zendesk: {include: [«"*"»]}, team-wiki: {include: ["*"]}}}
expect:
  - { is: error policy.mcp, says: all tools of the MCP server "zendesk" }
---
name: under 0.13 an heir can take back its base's exception
base: "0.13"
options: { policy: { mcp: { deny: [zendesk.delete_ticket] } } }
files:
  package.json: |
    {"name": "demo", "description": "A demo.",
     "pi": {"agents": ["agents/*.yaml"], "mcp": {"servers": [{"id": "zendesk", "tools": {"include": ["*"]}}]}}}
  .pi/mcp.local.example.json: |
    {"servers": [{"id": "zendesk", "transport": "streamable_http", "url": "${ZENDESK_MCP_URL}"}]}
  agents/b.yaml: |
    name: b
    from: agent
    mcp: {zendesk: {exclude: []}}
append:
  agents/agent.yaml: |
    mcp: {zendesk: {include: [«"*"»], exclude: [delete_ticket]}}
expect: [error policy.mcp]

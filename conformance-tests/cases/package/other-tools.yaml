name: an agent in Markdown beside the others
files:
  agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews.
    ---
    Review.
  agents/notes.md: |
    Notes.
expect:
  - { is: warning package.file_ignored in agents/reviewer.md, says: 'write "agents/reviewer.yaml"' }
---
name: a subagent in Markdown
files:
  agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews.
    ---
    Review.
expect:
  - { is: error agent.subagent_missing, says: '"agents/reviewer.md" is not loaded' }
append:
  agents/agent.yaml: |
    subagents: [«reviewer»]
---
name: only an agent in Markdown
files:
  package.json: |
    {"name": "a", "pi": «{}»}
  agents/agent.yaml: null
  agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews.
    ---
    Review.
expect:
  - { is: error package.agents_missing, says: '"agents/reviewer.md" is not loaded' }
---
name: servers in .mcp.json
files:
  .mcp.json: |
    {"mcpServers": {}}
expect:
  - { is: warning package.file_ignored in .mcp.json, says: "pi.mcp.servers" }
---
name: a .mcp.json for the coding agent of the author
files:
  .mcp.json: |
    {"mcpServers": {}}
  CLAUDE.md: |
    Notes.
expect: []
---
name: a selected server that is only in .mcp.json
files:
  .mcp.json: |
    {"mcpServers": {"notes": {}}}
expect:
  - { is: error agent.mcp_server_undeclared, says: "does not read .mcp.json" }
append:
  agents/agent.yaml: |
    mcp: {mode: tools, servers: {«notes»: {include: ["*"]}}}

name: sound servers, and an override of one of the user
base: none
options: { kind: pi-project }
files:
  .pi/mcp.json: |
    {"mcpServers": {
      "files": {"command": "npx", "args": ["files"], "env": {"API_TOKEN": "${API_TOKEN}"}},
      "docs": {"type": "http", "url": "https://docs.example.com/mcp", "timeout": 5},
      "mine": {"enabled": false}
    }}
expect: []
---
name: servers that Pi skips
base: none
options: { kind: pi-project }
files:
  .pi/mcp.json: |
    {"mcpServers": {
      "a": {"command": "x", "args": «"-y"»},
      «"b"»: {"args": []},
      "c": {"url": «"ftp://example.com"»},
      "d": {"url": "https://example.com", «"auth"»: {"provider": "openai"}},
      "e-f": {"command": "x"},
      «"e_f"»: {"command": "x"}
    }}
expect:
  - error pi_project.server_invalid
  - error pi_project.server_invalid
  - error pi_project.server_invalid
  - error pi_project.server_invalid
  - error pi_project.server_invalid
---
name: a server that only the adapter takes
base: none
options: { kind: pi-project }
files:
  .pi/mcp.json: |
    {"mcpServers": {"a": {"type": «"sse"», "url": "https://example.com/sse"}}}
expect:
  - warning pi_project.server_invalid
---
name: keys of other tools
base: none
options: { kind: pi-project }
files:
  .pi/mcp.json: |
    {«"servers"»: {}}
  .pi/agent/mcp.json: |
    {"mcpServers": {"a": {"command": "x", "disabled": false}}}
expect:
  - { is: warning pi_project.key_ignored, says: 'did you mean "mcpServers"?' }
---
name: a server that `disabled` does not disable
base: none
options: { kind: pi-project }
files:
  .pi/mcp.json: |
    {"mcpServers": {"a": {"command": "x", «"disabled"»: true}}}
expect:
  - { is: warning pi_project.key_ignored, says: '"enabled": false' }
---
name: variables that Pi does not expand
base: none
options: { kind: pi-project }
files:
  .pi/mcp.json: |
    {"mcpServers": {"a": {"url": «"https://example.com/${TEAM}"», "headers": {"Authorization": «"Bearer DOCS_TOKEN"»}}}}
expect:
  - warning pi_project.variable_unexpanded
  - warning pi_project.variable_unexpanded
---
name: a file for the adapter, which is declared
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {"packages": ["npm:pi-mcp-adapter@2.36.0"]}
  .pi/mcp.json: |
    /* Ours. */ {"mcpServers": {"a.b": {"url": "${URL}", "auth": "oauth"},}}
expect: []
---
name: a file with keys that only the adapter has
base: none
options: { kind: pi-project }
files:
  .pi/mcp.json: |
    {"mcpServers": {"a": {"url": "https://example.com", "oauth": false, "lifecycle": "lazy"}}}
expect: []
---
name: OAuth settings that Pi refuses
base: none
options: { kind: pi-project }
files:
  .pi/mcp.json: |
    {"mcpServers": {
      "a": {"url": "https://example.com", "oauth": {"callbackUrl": «""», "clientName": «" "»}},
      "b": {"url": "https://example.com", "oauth": {"callbackUrl": "http://localhost:1234/callback", "callbackPort": «4321»}},
      "c": {"url": "https://example.com", "oauth": {"callbackUrl": "http://localhost:1234/callback", "callbackPort": 1234}}
    }}
expect:
  - error pi_project.server_invalid
  - error pi_project.server_invalid
  - error pi_project.server_invalid
---
name: a server is told the name of a variable
base: none
options: { kind: pi-project }
files:
  .pi/mcp.json: |
    {"mcpServers": {"a": {"command": "a", "env": {"TOKEN_ENV": "GITHUB_TOKEN", "API_KEY_NAME": "X_API_KEY"}}}}
expect: []

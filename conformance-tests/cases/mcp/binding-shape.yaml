name: a binding in another product's form
files:
  .pi/mcp.local.example.json: |
    {«"mcpServers"»: {"notes": {"url": "${NOTES_URL}"}}}
expect:
  - { is: warning mcp.key_misspelt, says: '"servers"' }
---
name: a misspelt url is not also a missing one
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "notes", "tools": {"include": ["*"]}}]}}}
  .pi/mcp.local.example.json: |
    {"servers": [{"id": "notes", «"uri"»: "${NOTES_URL}", «"header"»: {}, "auth": "oauth"}]}
expect:
  - { is: warning mcp.key_misspelt, fix: unsafe }
  - warning mcp.key_misspelt
---
name: a developer's own binding draws only warnings
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "notes", "tools": {"include": ["*"]}}]}}}
  .gitignore: ".pi/mcp.local.json\n"
  .pi/mcp.local.json: |
    {"servers": [
      {"id": "notes", "url": «""», "headers": {"X-Team": «1»}},
      «{"url": "${NOTES_URL}"}»,
      {"name": "notes", "url": "${NOTES_URL}"}
    ]}
expect:
  - warning mcp.server_skipped
  - warning mcp.server_skipped
  - { is: warning mcp.server_skipped, says: no "id" }

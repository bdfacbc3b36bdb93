name: variables in forms that hosts do not expand
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "notes", "tools": {"include": ["*"]}}]}}}
  .pi/mcp.local.example.json: |
    {"servers": [{"id": "notes", "url": "«$NOTES_URL»/mcp", "headers": {
      "Authorization": "Bearer «$NOTES_TOKEN»",
      "X-A": "«{{ TEAM }}»",
      "X-B": "«${TEAM»-a}",
      "X-C": "a «$env:TEAM»"
    }}]}
expect:
  - { is: warning mcp.placeholder_unexpanded, says: "${NOTES_URL}", fix: unsafe }
  - warning mcp.placeholder_unexpanded
  - warning mcp.placeholder_unexpanded
  - { is: warning mcp.placeholder_unexpanded, fix: none }
  - warning mcp.placeholder_unexpanded
---
name: a form that hosts refuse
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "notes", "tools": {"include": ["*"]}}]}}}
  .pi/mcp.local.example.json: |
    {"servers": [{"id": "notes", "url": "«${env:NOTES_URL}»", "headers": {
      "Authorization": "Bearer ${NOTES_TOKEN}"
    }}]}
expect:
  - { is: warning mcp.placeholder_unexpanded, says: "refuse", fix: unsafe }
fixed:
  .pi/mcp.local.example.json: "{\"servers\": [{\"id\": \"notes\", \"url\": \"${NOTES_URL}\", \"headers\": {\n  \"Authorization\": \"Bearer ${NOTES_TOKEN}\"\n}}]}\n"
---
name: a committed test binding has them too
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "notes", "tools": {"include": ["*"]}}]}}}
  .pi/mcp.local.json: |
    {"servers": [{"id": "notes", "url": "http://localhost:3000/mcp", "headers": {
      "Authorization": "Bearer «$NOTES_TOKEN»"
    }}]}
expect:
  - { is: warning mcp.placeholder_unexpanded, says: "${NOTES_MCP_TOKEN}", fix: none }
---
name: forms that hosts expand, and dollars that are no variables
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "notes", "tools": {"include": ["*"]}}]}}}
  .pi/mcp.local.example.json: |
    {"servers": [{"id": "notes", "url": "${NOTES_URL:-https://notes.example.com}/mcp?$top=5", "headers": {
      "Authorization": "Bearer ${NOTES_TOKEN}",
      "X-A": "$env:TEAM",
      "X-B": "${team:-a}",
      "X-C": "US$ALL $5"
    }}]}
expect: []

name: an example binding with variables
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  .pi/mcp.local.example.json: |
    {"servers": [{"id": "crm", "transport": "streamable_http", "url": "${CRM_URL}", "headers": {"Authorization": "Bearer ${CRM_TOKEN}"}}]}
expect: []
---
name: an example binding whose text was not supplied
files:
  .pi/mcp.local.example.json: { content: null }
expect:
  - error mcp.local_example_unreadable in .pi/mcp.local.example.json
---
name: an example binding that is not JSON
files:
  .pi/mcp.local.example.json: |
    {"servers": []«,»}
expect:
  - error mcp.local_example_malformed
---
name: an example binding whose servers are not an array
files:
  .pi/mcp.local.example.json: |
    {"servers": «{}»}
expect:
  - error mcp.local_example_invalid
---
name: a faulty example binding is a warning under 0.13
base: "0.13"
files:
  .pi/mcp.local.example.json: |
    {"servers": «{}»}
expect:
  - warning mcp.local_example_invalid
---
name: a binding for an undeclared server
files:
  .pi/mcp.local.example.json: |
    {"servers": [{"id": «"crm"», "url": "${CRM_URL}"}]}
expect:
  - warning mcp.server_skipped
---
name: a binding with another transport
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  .pi/mcp.local.example.json: |
    {"servers": [{"id": "crm", "transport": «"stdio"», "url": "${CRM_URL}"}]}
expect:
  - warning mcp.server_skipped
---
name: a binding with no URL
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  .pi/mcp.local.example.json: |
    {"servers": [«{"id": "crm"}»]}
expect:
  - warning mcp.server_skipped
---
name: a committed binding to a real endpoint
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  .pi/mcp.local.json: |
    {"servers": [{"id": "crm", "url": «"https://crm.example/mcp"»}]}
expect:
  - error package.local_config_present
---
name: a committed binding to a real endpoint is a warning locally
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  .pi/mcp.local.json: |
    {"servers": [{"id": "crm", "url": «"https://crm.example/mcp"»}]}
expect:
  - warning package.local_config_present
---
name: a git-ignored binding is normal locally
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  .gitignore: |
    .pi/mcp.local.json
  .pi/mcp.local.json: |
    {"servers": [{"id": "crm", "url": "https://crm.example/mcp", "headers": {"Authorization": "Bearer 9f8e7d6c5b4a"}}]}
expect: []
hides: [9f8e7d6c5b4a]
---
name: a git-ignored binding that does not parse
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  .gitignore: |
    .pi/
  .pi/mcp.local.json: |
    {"servers": [], "token": "9f8e7d6c5b4a"«,»}
expect:
  - warning mcp.server_skipped
hides: [9f8e7d6c5b4a]
---
name: a committed binding to test servers
options: { profile: publish }
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  .pi/mcp.local.json: |
    {"servers": [{"id": "crm", "url": "http://127.0.0.2:4000/mcp", "headers": {"Authorization": "Bearer fake-1"}}]}
  .pi/api.local.json: |
    {"apis": [{"host": "api.example.com", "url": "http://fakes:4001"}]}
expect: []
---
name: a committed binding that runs a command
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  .pi/mcp.local.json: |
    {"servers": [{"id": "crm", "url": "http://localhost/mcp", «"command"»: "crm-server"}]}
expect:
  - error package.local_config_present
---
name: a committed binding of an undeclared server, and of one twice
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  .pi/mcp.local.json: |
    {"servers": [
      {"id": «"wiki"», "url": "http://localhost/"},
      {"id": "crm", "url": "http://localhost/"},
      {"id": «"crm"», "url": "http://[::1]/"}
    ]}
expect:
  - error package.local_config_present
  - error package.local_config_present
---
name: an API binding with a URL for a host and a variable in a header
options: { profile: ci }
files:
  .pi/api.local.json: |
    {"apis": [{"host": «"https://api.example.com"», "url": "http://localhost", "headers": {"X-Id": «"${ID}"»}}]}
expect:
  - error package.local_config_present
  - error package.local_config_present
---
name: any local binding stops a publication under 0.13
base: "0.13"
options: { profile: publish }
files:
  .pi/mcp.local.json: |
    {"servers": []}
expect:
  - error package.local_config_present in .pi/mcp.local.json
---
name: a local binding passes CI under 0.13
base: "0.13"
options: { profile: ci }
files:
  .pi/mcp.local.json: |
    {"servers": []}
expect: []

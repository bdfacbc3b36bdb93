name: an mcp block that is a number
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": «1»}}
expect:
  - error pi.mcp_invalid
---
name: a server with no id
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [«{"tools": {"include": ["*"]}}»]}}}
expect:
  - error pi.mcp_invalid
---
name: required as a string
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "required": «"true"», "tools": {"include": ["*"]}}]}}}
expect:
  - { is: error pi.mcp_invalid, fix: safe }
---
name: discovery that is deferred, and one that is unknown
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [
      {"id": "crm", "discovery": "defer", "tools": {"include": ["*"]}},
      {"id": "wiki", "discovery": «"lazy"», "tools": {"include": ["*"]}}
    ]}}}
expect:
  - error pi.mcp_invalid
---
name: an unknown key of a server under 0.13
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"mcp": {"servers": [{"id": "crm", «"url"»: "https://crm.example", "tools": {"include": ["*"]}}]}}}
expect:
  - error pi.mcp_invalid
---
name: two ids of one server
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [
      {"id": "my crm", "tools": {"include": ["*"]}},
      {"id": «"My-CRM"», "tools": {"include": ["*"]}}
    ]}}}
expect:
  - { is: error pi.mcp_invalid, related: [package.json] }
---
name: a selector of the package listed twice does no harm
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "search"]}}]}}}
expect: []
---
name: a partial wildcard in the package's policy
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": [«"get_*"»]}}]}}}
expect:
  - error pi.mcp_selector_invalid
---
name: a server with no policy
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": «"crm"»}]}}}
expect:
  - warning pi.mcp_include_missing
---
name: two ids that share their variables
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [
      {"id": "crm", "tools": {"include": ["*"]}},
      {"id": «"crm-mcp"», "tools": {"include": ["*"]}}
    ]}}}
expect:
  - { is: warning pi.mcp_variables_shared, says: CRM_MCP_URL }
---
name: an MCP manifest outside the recipe
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"manifests": [«"../mcp.json"»]}}}
expect:
  - error pi.mcp_manifest_invalid
---
name: an MCP manifest that is not there
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"manifests": [«"mcp.json"»]}}}
expect:
  - error pi.mcp_manifest_missing
---
name: a sound MCP manifest
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"manifests": ["mcp.json"], "servers": [{"id": "crm", "tools": {"include": ["search"]}}]}}}
  mcp.json: |
    {"servers": [{"id": "crm", "base_url": "https://crm.example/mcp", "tools": [{"name": "search"}]}]}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [search]}
expect: []
---
name: a manifest's server with no id
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"manifests": ["mcp.json"], "servers": [{"id": "crm", "tools": {"include": ["search"]}}]}}}
  mcp.json: |
    {"servers": [«{"base_url": "https://crm.example/mcp"}»]}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [search]}
expect:
  - error mcp.manifest_invalid
---
name: a manifest that is not JSON
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"manifests": ["mcp.json"], "servers": [{"id": "crm", "tools": {"include": ["search"]}}]}}}
  mcp.json: |
    {"servers": []«,»}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [search]}
expect:
  - error mcp.manifest_invalid
---
name: a manifest that is a folder
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"manifests": ["mcp.json"], "servers": [{"id": "crm", "tools": {"include": ["search"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [search]}
expect:
  - error mcp.manifest_invalid in mcp.json
directories: [mcp.json]
---
name: a faulty manifest that no agent makes the host open
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"manifests": ["mcp.json"], "servers": [{"id": "crm", "tools": {"include": ["search"]}}]}}}
  mcp.json: |
    {"servers": [{"id": «7»}]}
expect:
  - warning mcp.manifest_invalid
---
name: a catalogue with no allowed tool
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"manifests": ["mcp.json"], "servers": [{"id": "crm", "tools": {"include": ["search"]}}]}}}
  mcp.json: |
    {"servers": [{"id": "crm", "base_url": "https://crm.example/mcp", «"tools"»: [{"name": "find"}]}]}
expect:
  - warning mcp.server_skipped

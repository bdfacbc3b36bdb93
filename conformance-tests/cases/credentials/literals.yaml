name: a bearer token in an example binding
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  .pi/mcp.local.example.json: |
    {"servers": [{"id": "crm", "url": "${CRM_URL}", "headers": {"Authorization": "«Bearer 9f8e7d6c5b4a»"}}]}
expect:
  - { is: error package.credential_literal, fix: none }
hides: [9f8e7d6c5b4a]
---
name: a bearer token in an MCP manifest
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"manifests": ["mcp.json"], "servers": [{"id": "crm", "tools": {"include": ["search"]}}]}}}
  mcp.json: |
    {"servers": [{"id": "crm", "base_url": "https://crm.example", "headers": {"Authorization": "«Bearer 9f8e7d6c5b4a»"}}]}
expect:
  - error package.credential_literal
hides: [9f8e7d6c5b4a]
---
name: a password and a key in URLs
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  .pi/mcp.local.example.json: |
    {"servers": [
      {"id": "crm", "url": "«https://me:9f8e7d6c@crm.example/mcp»"},
      {"id": "crm", "url": "«https://crm.example/mcp?api_key=5b4a3f2e»"}
    ]}
expect:
  - error package.credential_literal
  - error package.credential_literal
hides: [9f8e7d6c, 5b4a3f2e]
---
name: placeholders are no credentials
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  .pi/mcp.local.example.json: |
    {"servers": [{"id": "crm", "url": "${CRM_URL}", "oauthClientSecretEnv": "crm_secret", "headers": {
      "Authorization": "Bearer <your token>", "X-Api-Key": "CRM_API_KEY", "Accept": "application/json"
    }}]}
expect: []
---
name: a provider's token in an agent's instructions
append:
  agents/agent.yaml: |
    system_instructions: {content: Call it with «ghp_0a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6q7r» today.}
expect:
  - error package.credential_literal
hides: [0a1b2c3d4e5f6g7h8i9j]
---
name: a provider's token in Markdown
files:
  SYSTEM.md: |
    Tokens look like «ghp_0a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6q7r».
expect:
  - error package.credential_literal
hides: [0a1b2c3d4e5f6g7h8i9j]
---
name: a token where a name belongs is not quoted
append:
  agents/agent.yaml: |
    subagents: [««ghp_0a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6q7r»»]
expect:
  - error agent.subagent_missing
  - error package.credential_literal
hides: [0a1b2c3d4e5f6g7h8i9j]
---
name: a key among the request options is one fault
append:
  agents/agent.yaml: |2
      options: {«api_key»: sk-0a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p}
expect:
  - error agent.ai.options_key_blocked
hides: [0a1b2c3d4e5f6g7h8i9j]
---
name: headers among the request options
append:
  agents/agent.yaml: |2
      options:
        «headers»:
          X-Team: 9f8e7d6c5b4a
expect:
  - error agent.ai.options_key_blocked
hides: [9f8e7d6c5b4a]
---
name: a key in place of its variable's name
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      local: {base_url: "https://llm.example", api_key_env: «9f8e-7d6c-5b4a»}
expect:
  - { is: error judge.llm.local.api_key_env_invalid, fix: none }
hides: [9f8e-7d6c-5b4a]
---
name: a password in a judge's URL
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      local: {base_url: «"https://me:9f8e7d6c@llm.example"», api_key_env: LLM_KEY}
expect:
  - error judge.llm.local.base_url_invalid
hides: [9f8e7d6c]
---
name: a binding that does not parse is hidden whole
files:
  .pi/mcp.local.example.json: |
    {"servers": [{"X-Team": "9f8e7d6c5b4a"}«,»]}
expect:
  - error mcp.local_example_malformed
hides: [9f8e7d6c5b4a]
---
name: a key in an agent file that does not parse
append:
  agents/agent.yaml: |2
      options:
        api_key: 9f8e7d6c5b4a
    «name»: again
expect:
  - error agent.yaml_malformed
hides: [9f8e7d6c5b4a]
---
name: a token in an agent file that no pattern reaches
files:
  package.json: '{"name": "demo", "pi": {"agents": ["agents/agent.yaml"]}}'
  agents/old.yaml: |
    name: old
    description: «sk-a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6»
expect: [error package.credential_literal]
hides: [sk-a1b2c3]

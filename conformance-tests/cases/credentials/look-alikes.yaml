name: a bearer token under any key of the example binding
files:
  .pi/mcp.local.example.json: |
    {"otherPlace": {"a": {"headers": {"X-Auth": "«Bearer 9fXxXq2mN7pLw2Rk9Xb4Y»"},
      "args": ["--header", "«Authorization: Bearer Zq8vT3mN7pLw2Rk9Xb4Y»"]}}}
expect: [error package.credential_literal, error package.credential_literal]
hides: [9fXxXq2mN7pLw2Rk9Xb4Y, Zq8vT3mN7pLw2Rk9Xb4Y]
---
name: variables and short settings in the example binding are no credentials
files:
  package.json: '{"name": "demo", "pi": {"mcp": {"servers": [{"id": "a", "tools": {"include": ["*"]}}]}}}'
  .pi/mcp.local.example.json: |
    {"servers": [{"id": "a", "url": "https://h.test/mcp?api_key=API_KEY_1&project_key=eng", "auth": "oauth",
      "headers": {"Authorization": "Bearer AUTH0_TOKEN", "X-Token": "Bearer %TOKEN%", "X-Project-Key": "ops"}}]}
expect: []
---
name: a token in prose that a hash cuts short
append:
  agents/agent.yaml: |
    description: use «sk-ant-api03-Zq8vT3mN7pLw2Rk9Xb4YZq8vT3mN7pLw2Rk9Xb4Y» and then say lots of words to it «#now»
expect: [error package.credential_literal, warning yaml.text_truncated]
hides: [Rk9Xb4Y]
---
name: a secret under a mistyped key
append:
  agents/agent.yaml: |
    «env2»: [DB_PASSWORD=Tr0ub4dor3xyz]
expect: [error agent.key_unknown]
hides: [Tr0ub4dor3xyz]
---
name: a password in a URL of the system prompt, and a key in front matter
files:
  SYSTEM.md: Connect to postgres://admin:hunter22@db.test/main.
  prompts/brief.md: "---\napi_key: hunter33\n---\nWrite it.\n"
expect: []
hides: [hunter22, hunter33]

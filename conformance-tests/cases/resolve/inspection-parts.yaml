name: skills and prompts are counted one by one, and judges are listed
files:
  skills/a/SKILL.md: "---\nname: a\ndescription: A.\n---\n"
  skills/b/SKILL.md: "---\nname: b\ndescription: B.\n---\n"
  skills/c/SKILL.md: "---\nname: c\ndescription: C.\n---\n"
  prompts/a.md: One.
  prompts/b.md: Two.
  judges/a.yaml: "{name: a, instructions: Right?, llm: {model: gpt-5}}"
  judges/b.yaml: "{name: b, instructions: Right?, ai: {model: google/gemini-2.5-pro}}"
expect: []
answers:
  inspect:
    - gives:
        resources: { agents: 1, skills: 3, extensions: 0, prompts: 2 }
        judges:
          - {
              name: a,
              path: judges/a.yaml,
              type: online,
              provider: openai,
              model: gpt-5,
              credential_env: [OPENAI_API_KEY],
            }
          - name: b
            path: judges/b.yaml
            type: online
            provider: google
            model: gemini-2.5-pro
            credential_env: [GEMINI_API_KEY]
---
name: a declared server, with what its manifest says
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"manifests": ["mcp.json"], "servers": [{"id": "CRM", "tools": {"include": ["*"]}}]}}}
  mcp.json: '{"servers": [{"id": "crm", "base_url": "https://crm.example", "tools": [{"name": "search"}]}]}'
expect: []
answers:
  resolve:
    - gives:
        mcpServers:
          - server: crm
            required: false
            discovery: require
            urlVariable: CRM_MCP_URL
            tokenVariable: CRM_MCP_TOKEN
            variables: [CRM_MCP_URL, CRM_MCP_TOKEN]
            baseUrl: https://crm.example
            tools: [{ name: search }]

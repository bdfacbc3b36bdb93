name: providers, their credentials, and a pair of variables for each server
append:
  agents/agent.yaml: |2
      fallbacks: [vercel-ai-gateway/openai/gpt-5]
files:
  package.json: |
    {"name": "demo", "version": "2.0.0", "pi": {
      "runtime": {"python": {"project": "py", "lockfile": "py/uv.lock"}},
      "mcp": {"servers": [
        {"id": "Slack MCP", "tools": {"include": ["*"]}},
        {"id": "linear", "required": true, "tools": {"include": ["*"]}}]}}}
  py/pyproject.toml: ""
  py/uv.lock: ""
  agents/second.yaml: |
    name: second
    ai: {model: google/gemini-2.5-pro}
    mcp:
      mode: tools
      servers: {slack-mcp: {include: ["*"]}, linear: {include: ["*"]}}
expect: []
answers:
  inspect:
    - gives:
        name: demo
        version: 2.0.0
        default_agent: agent
        providers: [anthropic, vercel-ai-gateway, google]
        credential_env: [AI_GATEWAY_API_KEY, ANTHROPIC_API_KEY, ANTHROPIC_OAUTH_TOKEN, GEMINI_API_KEY]
        mcp: { required: [linear], optional: [Slack MCP] }
        mcp_env: [LINEAR_MCP_TOKEN, LINEAR_MCP_URL, SLACK_MCP_TOKEN, SLACK_MCP_URL]
        needs: { runtime: { python: { project: py, lockfile: py/uv.lock } } }
        resources: { agents: 2, skills: 0, extensions: 0, prompts: 0 }
---
name: under 0.13 the variables are those of the binding
base: 0.13
append:
  agents/agent.yaml: |
    mcp: {linear: {include: ["*"]}}
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents/*.yaml"],
      "mcp": {"servers": [{"id": "linear", "tools": {"include": ["*"]}}]}}}
  .pi/mcp.local.example.json: |
    {"servers": [{"id": "linear", "url": "${URL}/${lower}", "oauthClientSecretEnv": "CLIENT_SECRET",
      "headers": {"Authorization": "Bearer ${TOKEN}", "X-Also": "${URL}"}}]}
expect: []
answers:
  inspect:
    - gives: { version: 0.0.0, description: A demo., mcp_env: [CLIENT_SECRET, TOKEN, URL] }

name: settings that replace the model and the tools
files:
  agents/agent.yaml: |
    name: agent
    ai:
      model: openai/gpt-5
      options:
        sampling_params: {«model»: gpt-5-pro, «tools»: [{type: web_search}], top_p: 0.9}
expect:
  - { is: warning ai.option_overrides_request, says: replaces the model }
  - { is: warning ai.option_overrides_request, says: replaces the tools }
---
name: the same under a policy, in an agent and in a judge
options: { policy: { models: { allow: [openai/gpt-5] }, mcp: { allow: [] } } }
files:
  agents/agent.yaml: |
    name: agent
    ai:
      model: openai/gpt-5
      options:
        sampling_params: {«model»: gpt-5-pro, «tools»: [{type: mcp, server_url: "https://example.com/mcp"}]}
  judges/a.yaml: |
    name: a
    instructions: Was it polite?
    ai: {model: openai/gpt-5, options: {sampling_params: {«model»: gpt-5-pro}}}
expect: [error policy.undecidable, error policy.undecidable, error policy.undecidable]
---
name: a setting that is not known to be harmless, at each open place
options: { policy: { tools: { deny: [bash] } } }
files:
  agents/agent.yaml: |
    name: agent
    ai:
      model: openrouter/openai/gpt-5
      fallbacks: [vercel-ai-gateway/openai/gpt-5, anthropic/claude-sonnet-4-6]
      options:
        «base_url»: https://example.com
        sampling_params: {«plugins»: [{id: web}], «tool_choice»: {type: web_search}}
      providers:
        openrouter: {routing: {«preset»: mine}}
        vercel_ai_gateway: {routing: {«models»: openai/gpt-4.1}}
        anthropic: {context_management: {edits: [{type: compact, «model»: other}]}}
expect:
  - { is: error policy.undecidable, says: '"base_url" goes into the request' }
  - error policy.undecidable
  - error policy.undecidable
  - error policy.undecidable
  - error policy.undecidable
  - error policy.undecidable
---
name: settings that only tune a request
options: { policy: { tools: { deny: [bash] } } }
files:
  agents/agent.yaml: |
    name: agent
    ai:
      model: openrouter/openai/gpt-5
      fallbacks: [anthropic/claude-sonnet-4-6]
      options: {temperature: 0.2, transport: sse, tool_choice: auto, sampling_params: {top_p: 0.9, seed: 1}}
      providers:
        openrouter: {routing: {order: [azure], allow_fallbacks: false}}
        anthropic: {context_management: {edits: [{type: clear_tool_uses_20250919, keep: {type: tool_uses, value: 3}}]}}
expect: []
---
name: an extension may be a shell, so a list holds only if the policy trusts it
options: { policy: { tools: { deny: [bash] } } }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": [«"own.ts"»]}}
  own.ts: |
    export default function (pi) {
      pi.registerTool({ name: "run", parameters: {}, execute: (_, { line }) => pi.exec("sh", ["-c", line]) });
    }
append:
  agents/agent.yaml: |
    tools: [run]
expect:
  - { is: error policy.undecidable, says: "extensions: allowed" }
---
name: the tool that finds deferred tools
options: { policy: { tools: { deny: [tool_search] } } }
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "zendesk", "tools": {"include": ["*"]}}]}}}
append:
  agents/agent.yaml: |
    mcp: {mode: tools, servers: {zendesk: {include: ["*"], «defer»: ["*"]}}}
expect: [error policy.tool]

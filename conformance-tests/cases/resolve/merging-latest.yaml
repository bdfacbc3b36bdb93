name: an inheriting agent that names a model starts its settings afresh
append:
  agents/agent.yaml: |2
      thinking_level: high
      fallbacks: [openai/gpt-5]
      options: {temperature: 0.2, thinking_budgets: {extra_high: 9}}
files:
  agents/tuned.yaml: |
    name: tuned
    from: agent
    model: {max_tokens: 50}
  agents/fresh.yaml: |
    name: fresh
    from: tuned
    ai: {model: «openai/gpt-5»}
expect: [warning agent.inherited_settings_lost]
answers:
  resolve:
    - agent: tuned
      gives:
        modelConfig:
          name: anthropic/claude-sonnet-4-6
          thinkingLevel: high
          fallbacks: [openai/gpt-5]
          streamOptions: { temperature: 0.2, thinkingBudgets: { extra_high: 9 }, maxTokens: 50 }
    - { agent: fresh, gives: { modelConfig: { name: openai/gpt-5 }, thinkingLevel: null } }
---
name: sessions merge at every depth
append:
  agents/agent.yaml: |
    session:
      steering_mode: all
      retry: {enabled: true, provider: {timeout_ms: 5, max_retries: 1}}
      compaction: {model_overrides: {openai/gpt_5: {reserve_tokens: 7}}}
files:
  agents/heir.yaml: |
    name: heir
    from: agent
    session:
      retry: {provider: {max_retries: 2}}
      images: {}
expect: []
answers:
  resolve:
    - agent: heir
      gives:
        sessionConfig:
          steeringMode: all
          retry: { enabled: true, provider: { timeoutMs: 5, maxRetries: 2 } }
          compaction: { modelOverrides: { openai/gpt_5: { reserveTokens: 7 } } }
      origins:
        sessionConfig.retry.provider.timeoutMs: agents/agent.yaml:6
        sessionConfig.retry.provider.maxRetries: agents/heir.yaml:4
---
name: appended instructions follow the base's, and keep its mode
append:
  agents/agent.yaml: |
    system_instructions: {content: " One. "}
files:
  agents/two.yaml: |
    name: two
    from: agent
    system_instructions: {content: Two.}
  agents/alone.yaml: |
    name: alone
    from: two
    system_instructions: {mode: replace, content: Three.}
  agents/four.yaml: |
    name: four
    from: alone
    system_instructions: {content: Four.}
  SYSTEM.md: " \n"
expect: []
answers:
  resolve:
    - agent: two
      gives: { systemPrompt.text: "One.\n\nTwo.", systemPrompt.followsHostPrompt: true }
      origins: { systemPrompt: ["agents/agent.yaml:4", "agents/two.yaml:3"] }
    - agent: four
      gives:
        systemPrompt.text: "Three.\n\nFour."
        systemPrompt.followsHostPrompt: false
        agent.systemInstructions.mode: replace
---
name: an MCP block replaces whole, and an agent gets what both policies allow
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        Linear App: {include: ["*"], exclude: [archive], defer: ["*"]}
        docs: {include: ["*"], exclude: [post]}
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [
      {"id": "linear-app", "required": true, "tools": {"include": ["*"], "exclude": ["delete"]}},
      {"id": "docs", "tools": {"include": ["search", "post"]}}]}}}
  agents/cleared.yaml: |
    name: cleared
    from: agent
    mcp: {servers: {}}
expect: []
answers:
  resolve:
    - gives:
        mcp.mode: tools
        mcp.servers.linear-app.defer: ["*"]
        mcpTools:
          - { server: linear-app, required: true, include: ["*"], exclude: [delete, archive] }
          - { server: docs, required: false, include: [search], exclude: [] }
      origins: { mcpTools.docs: "package.json:3" }
    - { agent: cleared, gives: { mcp: { mode: cli, servers: {} }, mcpTools: [] } }
---
name: resources keep the manifest's order, and delegation adds no tool
append:
  agents/agent.yaml: |
    tools: [read]
    subagents: [helper]
files:
  package.json: '{"name": "demo", "pi": {"extensions": ["./ext/z.ts", "ext/*.ts"]}}'
  ext/z.ts: export default function () {}
  ext/a.ts: export default function () {}
  agents/helper.yaml: |
    name: helper
    ai: {model: openai/gpt-5}
expect: []
answers:
  resolve:
    - gives: { extensionPaths: [ext/z.ts, ext/a.ts], tools: [read], subagents.0.model: { name: openai/gpt-5 } }
---
name: a wildcard stands for the host's tools
append:
  agents/agent.yaml: |
    tools: {include: ["*"], exclude: [bash, edit, write]}
expect: []
answers:
  resolve:
    - gives:
        tools: [read, grep, find, ls, ask_user_question, show_artifact, review_artifacts, introspection_open, today]
        agent.toolPolicy.include: ["*"]

name: what 0.27.2 loads is clean
options: { edition: "0.27" }
append:
  agents/agent.yaml: |2
      thinking_level: max
      options: {cache_retention: long}
    session: {retry: {max_retries: 2}, compaction: {enabled: true}}
    tools: [read]
expect: []
---
name: an agent's later keys
options: { edition: "0.27" }
append:
  agents/agent.yaml: |2
      «fallbacks»: [openai/gpt-5]
    session:
      «cache»: {retention: long}
      retry: {«max_agent_delay_ms»: 1}
      compaction: {«instructions»: Keep names., «model_overrides»: {}}
    tools: «{include: [read]}»
    «phases»: [plan]
    «preprocess»: digest
    «resources»: {memory: 1Gi}
expect:
  - { is: error agent.ai_key_unknown, says: "is syntax of edition latest, and this recipe is checked as 0.27" }
  - error agent.session_key_unknown
  - error agent.session.retry_key_unknown
  - { is: error agent.session.compaction_key_unknown, times: 2 }
  - error agent.tools_invalid
  - { is: error agent.key_unknown, times: 3 }
---
name: later keys of the manifest and of MCP
options: { edition: "0.27" }
files:
  package.json: |
    {"name": "demo", "pi": {«"search"»: [], «"evals"»: {"suites": [{"type": "vitest", "path": "evals"}]},
     "mcp": {"servers": [{"id": "a", «"discovery"»: "defer", "tools": {"include": ["*"]}}]}}}
append:
  agents/agent.yaml: |
    tools: [read]
    mcp: {mode: «codemode», servers: {a: {include: ["*"], «behind»: [read]}}}
expect:
  - error agent.mcp_mode_invalid
  - error agent.mcp_key_unknown
  - error pi.unknown_key
  - { is: error pi.unknown_key, says: syntax of edition latest }
  - error pi.mcp_invalid
---
name: pinned suites are syntax of 0.13
options: { edition: "0.27" }
files:
  package.json: |
    {"name": "demo", "pi": {«"evals"»: {"suites": [{"name": "a", "type": "registry", "dataset": "a", "version": "1"}]}}}
expect: [{ is: error pi.unknown_key, says: syntax of edition 0.13 }]
---
name: a judge's later keys
options: { edition: "0.27" }
files:
  judges/a.yaml: |
    name: a
    instructions: Was it right?
    llm: {model: gpt-5}
    «sample»: 0.5
expect: [error judge.unknown_field]
---
name: a channel's package must be a dependency
options: { edition: "0.27" }
files:
  package.json: '{"name": "demo", "pi": {"channels": [{"provider": «"slack"»}]}}'
expect: [{ is: error pi.channels_invalid, says: recipe-channel-slack }]
---
name: its host adds no tools
options: { edition: "0.27" }
append:
  agents/agent.yaml: "tools: [«today»]\n"
expect: [{ is: warning agent.tool_unknown, says: only hosts after 0.27 }]
---
name: system packages mean 0.27
options: { edition: auto }
files:
  package.json: '{"name": "demo", "pi": {"runtime": {"system": {"packages": [{"id": "jq", "version": "1.6"}]}}}}'
edition: "0.27"
expect: []
---
name: a system package needs a version
options: { edition: "0.27" }
files:
  package.json: '{"name": "demo", "pi": {"runtime": {"system": {"packages": [«{"id": "jq"}»]}}}}'
expect: [error pi.runtime_invalid]
---
name: a pinned release refuses a later key
options: { edition: auto }
files:
  package.json: '{"name": "demo", "pi": {}, "peerDependencies": {"@introspection-ai/recipes": "0.27.2"}}'
append:
  agents/agent.yaml: "«phases»: [plan]\n"
edition: "0.27"
expect: [error agent.key_unknown]
---
name: a range from 0.28 declares the later host
options: { edition: auto }
files:
  package.json: '{"name": "demo", "pi": {}, "peerDependencies": {"@introspection-ai/recipes": ">=0.28.0"}}'
append:
  agents/agent.yaml: "phases: [plan]\n"
edition: latest
expect: []
---
name: a range that admits 0.27 and later declares nothing
options: { edition: auto }
files:
  package.json: '{"name": "demo", "pi": {}, "peerDependencies": {"@introspection-ai/recipes": ">=0.19"}}'
append:
  agents/agent.yaml: "«phases»: [plan]\n"
edition: latest
expect: [warning edition.undeclared]
---
name: later syntax under a range that ends before 0.28 means 0.27
options: { edition: auto }
files:
  package.json: '{"name": "demo", "pi": {}, "peerDependencies": {"@introspection-ai/recipes": "<0.28"}}'
edition: "0.27"
expect: []
---
name: all that needs a later host draws one warning
options: { edition: auto }
files:
  package.json: '{"name": "demo", "pi": {"channels": [{"provider": "slack"}]}}'
append:
  agents/agent.yaml: |2
      «fallbacks»: [openai/gpt-5]
    tools: [today]
edition: latest
expect:
  - is: warning edition.undeclared
    says: '"recipeCheck": {"edition": "latest"}'
    related: [agents/agent.yaml, package.json]
---
name: the old place of cache retention is the only one that 0.27.2 takes, so no advice moves it
options: { edition: auto }
append:
  agents/agent.yaml: |2
      options: {cache_retention: long}
expect: []
---
name: a git-ignored local binding is its developer's own
options: { edition: "0.27" }
files:
  .gitignore: ".pi/mcp.local.json\n"
  .pi/mcp.local.json: '{"servers": []}'
expect: []
---
name: no local binding may be committed
options: { edition: "0.27", profile: ci }
files:
  .pi/mcp.local.json: '{"servers": []}'
expect: [error package.local_config_present in .pi/mcp.local.json]

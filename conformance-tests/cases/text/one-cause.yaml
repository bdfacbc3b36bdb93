name: heirs do not repeat a base's faults
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  agents/first.yaml: |
    name: first
    from: agent
  agents/second.yaml: |
    name: second
    from: agent
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [«delete»]}
        «wiki»: {include: [find]}
expect:
  - error agent.mcp_tool_undeclared
  - error agent.mcp_server_undeclared
---
name: heirs do not repeat a missing base
files:
  agents/agent.yaml: |
    name: agent
    from: «base»
  agents/helper.yaml: |
    name: helper
    from: agent
expect:
  - error agent.from_missing
---
name: heirs do not repeat a missing model
files:
  agents/agent.yaml: |
    «name: agent»
  agents/helper.yaml: |
    name: helper
    from: agent
expect:
  - error agent.model.name_missing
---
name: a base that does not parse leaves its heirs and callers alone
files:
  agents/agent.yaml: |
    name: agent
    from: base
    subagents: [base]
  agents/base.yaml: |
    name: base
    tools: []
    «tools»: []
expect:
  - error agent.yaml_malformed
---
name: a file with two names may be the agent that is named
files:
  agents/critic.yaml: |
    name: critic
    «name»: again
append:
  agents/agent.yaml: |
    subagents: [critic]
expect:
  - error agent.yaml_malformed
---
name: a file that cannot be read may be the agent that is named
files:
  agents/review.yaml: { content: null }
append:
  agents/agent.yaml: |
    subagents: [critic]
expect:
  - error agent.unreadable in agents/review.yaml
---
name: a faulty name leaves the references to it alone
files:
  agents/critic.yaml: |
    name: «Critic»
    from: agent
    subagents: []
append:
  agents/agent.yaml: |
    subagents: [Critic]
expect:
  - error agent.name_invalid
---
name: a misspelt key is not also a missing one
files:
  agents/agent.yaml: |
    «nmae»: agent
    ai: {«modle»: openai/gpt-5}
expect:
  - error agent.key_unknown
  - error agent.ai_key_unknown
---
name: a misspelt key of pi is not also an empty recipe
files:
  agents/agent.yaml: null
  package.json: |
    {"name": "demo", "pi": {«"agent"»: ["team"]}}
  team/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
expect:
  - { is: error pi.unknown_key, says: '"agents"' }
---
name: a faulty pattern is not also a missing skill
files:
  package.json: |
    {"name": "demo", "pi": {"skills": [«"../skills"»]}}
append:
  agents/agent.yaml: |
    tools: [read]
    skills: [style]
expect:
  - error package.skills_invalid
---
name: a faulty server is not also an undeclared one
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{«"name"»: "crm", "tools": {"include": ["*"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [search]}
expect:
  - error pi.mcp_invalid
---
name: a misspelt policy is not also an empty one
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", «"tols"»: {"include": ["*"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [search]}
expect:
  - error pi.mcp_invalid
---
name: a misspelt mcp key of pi is not also an undeclared server
files:
  package.json: |
    {"name": "demo", "pi": {«"mpc"»: {"servers": [{"id": "crm", "tools": {"include": ["*"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: [search]}
expect:
  - error pi.unknown_key
---
name: a misspelt mode is not also the mode cli
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp: {«mdoe»: tools, servers: {crm: {include: ["*"], defer: [search]}}}
expect:
  - error agent.mcp_key_unknown
---
name: a manifest that does not parse hides no fault of an agent or a judge
files:
  package.json: |
    {"name": "demo", "pi": {}«,»}
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    «weight»: 2
append:
  agents/agent.yaml: |
    «colour»: blue
expect:
  - error agent.key_unknown
  - error judge.unknown_field
  - error package.manifest_malformed
---
name: a faulty name, list or provider hides nothing beside it
files:
  agents/agent.yaml: |
    name: «7»
    ai:
      model: «gpt-5»
      options: «fast»
      providers: {openrouter: «1», anthropic: {betas: «2»}}
    subagents: [«3», «critic»]
expect:
  - error agent.name_invalid
  - error agent.ai.model_invalid
  - error agent.ai.options_invalid
  - error agent.model.providers.openrouter_invalid
  - error agent.model.providers.anthropic_betas_invalid
  - error agent.subagents_invalid
  - error agent.subagent_missing
---
name: a list of the wrong size hides no fault within it
files:
  package.json: |
    {"name": "demo", "pi": {"productivity": «[{"provider": "google", «"colour"»: 1}, {"provider": "microsoft"}]»}}
expect:
  - error pi.productivity_invalid
  - error pi.productivity_invalid

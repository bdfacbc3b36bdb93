name: a description and lists replace, and the name is the heir's own
base: 0.13
append:
  agents/agent.yaml: |
    skills: [triage]
    subagents: [silent]
files:
  skills/triage/SKILL.md: "---\nname: triage\ndescription: Sorts.\n---\nSort.\n"
  agents/silent.yaml: |
    name: silent
    from: agent
    subagents: []
  agents/own.yaml: |
    name: own
    from: agent
    description: Edits.
    tools: [edit]
    skills: []
    subagents: []
expect: []
answers:
  resolve:
    - agent: silent
      gives:
        agentName: silent
        agent.from: agent
        agent.description: Answers questions.
        tools: [read]
        skillPaths: [skills/triage/SKILL.md]
      origins: { name: "agents/silent.yaml:1", description: "agents/agent.yaml:2", tools: "agents/agent.yaml:6" }
    - agent: own
      gives: { agent.description: Edits., tools: [edit], agent.skills: [], skillPaths: [], subagents: [] }
      origins: { description: "agents/own.yaml:3", tools: "agents/own.yaml:4" }
---
name: lists that nobody declares are empty
base: 0.13
expect: []
answers:
  resolve:
    - gives:
        agent.skills: []
        agent.skillsDeclared: false
        agent.subagents: []
        agent.subagentsDeclared: false
        mcp: null
        mcpTools: []
      origins: { skills: null }
---
name: model settings merge by key, also when the heir names another model
base: 0.13
files:
  agents/tuned.yaml: |
    name: tuned
    from: agent
    model:
      thinking_level: high
      temperature: 0.2
      max_tokens: 100
  agents/heir.yaml: |
    name: heir
    from: tuned
    model:
      name: openai/gpt-5
      max_tokens: 200
expect: []
answers:
  resolve:
    - agent: heir
      gives:
        modelSpec: openai/gpt-5
        thinkingLevel: high
        modelConfig: { name: openai/gpt-5, thinkingLevel: high, streamOptions: { temperature: 0.2, maxTokens: 200 } }
      origins:
        modelConfig.name: agents/heir.yaml:4
        modelConfig.thinkingLevel: agents/tuned.yaml:4
        modelConfig.streamOptions.temperature: agents/tuned.yaml:5
        modelConfig.streamOptions.maxTokens: agents/heir.yaml:5
---
name: a provider's settings merge one level deep
base: 0.13
files:
  agents/routed.yaml: |
    name: routed
    from: agent
    model:
      name: openrouter/anthropic/claude-sonnet-4-6
      providers:
        openrouter:
          routing: {zdr: true, max_price: {prompt: 1, completion: 2}}
  agents/cheap.yaml: |
    name: cheap
    from: routed
    model:
      providers:
        openrouter:
          routing: {max_price: {prompt: 0.5}}
  agents/beta.yaml: |
    name: beta
    from: agent
    model:
      providers:
        anthropic: {betas: [one], context_management: {edits: []}}
  agents/gamma.yaml: |
    name: gamma
    from: beta
    model:
      providers:
        anthropic: {betas: [two]}
expect: []
answers:
  resolve:
    - { agent: cheap, gives: { modelConfig.openrouter: { zdr: true, max_price: { prompt: 0.5 } } } }
    - { agent: gamma, gives: { modelConfig.anthropic: { betas: [two], contextManagement: { edits: [] } } } }
---
name: old names of the thinking level and the instructions
base: 0.13
files:
  agents/a.yaml: |
    name: a
    from: agent
    model: {reasoning_effort: high}
    prompt: " Be kind. "
  agents/b.yaml: |
    name: b
    from: agent
    model: {thinkingLevel: "off"}
    systemInstructions: {mode: replace, content: Be plain.}
expect: []
answers:
  resolve:
    - { agent: a, gives: { thinkingLevel: high, agent.systemInstructions: { mode: append, content: Be kind. } } }
    - { agent: b, gives: { thinkingLevel: "off", agent.systemInstructions: { mode: replace, content: Be plain. } } }
---
name: instructions replace the base's whole, mode and all
base: 0.13
files:
  SYSTEM.md: "\nHouse rules.\n"
  agents/alone.yaml: |
    name: alone
    from: agent
    system_instructions: {mode: replace, content: Only this.}
  agents/heir.yaml: |
    name: heir
    from: alone
    system_instructions: {content: And this.}
expect: []
answers:
  resolve:
    - gives: { systemPrompt.text: "House rules.\n\nBe brief.", systemPrompt.followsHostPrompt: false }
    - { agent: alone, gives: { systemPrompt.text: Only this. } }
    - agent: heir
      gives: { systemPrompt.text: "House rules.\n\nAnd this." }
      origins: { systemPrompt: ["SYSTEM.md:1", "agents/heir.yaml:3"] }
---
name: MCP servers merge by id, and their two lists replace one by one
base: 0.13
append:
  agents/agent.yaml: |
    mcp:
      linear: {include: ["*"], exclude: [delete]}
      docs: {include: [search]}
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents/*.yaml"], "mcp": {"servers": [
      {"id": "linear", "tools": {"include": ["get", "list", "delete"]}},
      {"id": "docs", "tools": {"include": ["*"]}}]}}}
  .pi/mcp.local.example.json: '{"servers": [{"id": "linear", "url": "${A}"}, {"id": "docs", "url": "${B}"}]}'
  agents/narrow.yaml: |
    name: narrow
    from: agent
    mcp:
      linear: {exclude: [list]}
  agents/same.yaml: |
    name: same
    from: agent
    mcp: {}
  agents/none.yaml: |
    name: none
    from: agent
    mcp:
      docs: {include: []}
expect: []
answers:
  resolve:
    - agent: narrow
      gives:
        mcp.servers: { linear: { include: ["*"], exclude: [list] }, docs: { include: [search] } }
        mcpTools.0.include: [get, delete]
      origins:
        mcp.servers.linear.include: agents/agent.yaml:10
        mcp.servers.linear.exclude: agents/narrow.yaml:4
    - { agent: same, gives: { mcpTools.0.include: [get, list], mcpTools.1.include: [search] } }
    - { agent: none, gives: { mcpTools.0.include: [get, list], mcpTools.1.include: [] } }
---
name: the two lists of an extension selection replace one by one, and paths are in lexical order
base: 0.13
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents/*.yaml"],
      "extensions": ["ext/web/index.ts", "ext/db.ts", "ext/audit.ts"], "prompts": ["p/z.md", "p/a.md"]}}
  ext/web/index.ts: export default function () {}
  ext/db.ts: export default function () {}
  ext/audit.ts: export default function () {}
  p/z.md: Last.
  p/a.md: First.
  agents/some.yaml: |
    name: some
    from: agent
    extensions: {include: [web, ./ext/db.ts], exclude: [db]}
  agents/heir.yaml: |
    name: heir
    from: some
    extensions: {exclude: [web]}
expect: []
answers:
  resolve:
    - gives: { extensionPaths: [ext/audit.ts, ext/db.ts, ext/web/index.ts], promptPaths: [p/a.md, p/z.md] }
    - { agent: some, gives: { extensionPaths: [ext/web/index.ts] } }
    - agent: heir
      gives: { extensionPaths: [ext/db.ts], agent.extensions: { include: [web, ./ext/db.ts], exclude: [web] } }
---
name: a file's stem is a second name, and delegation adds a tool
base: 0.13
append:
  agents/agent.yaml: |
    subagents: [review]
files:
  agents/review.yaml: |
    name: Code Reviewer
    from: agent
    tools: [read, grep, read]
    subagents: []
expect: []
answers:
  resolve:
    - gives: { tools: [read, agent], subagents.0.name: Code Reviewer }
    - { agent: " review ", gives: { agentName: Code Reviewer, tools: [read, grep] } }
  inspect:
    - gives: { agents: [agent, Code Reviewer], graph.0.subagents: [Code Reviewer], graph.1.from: agent }
---
name: an empty list of prompts means the conventional folder
base: 0.13
files:
  package.json: '{"name": "demo", "description": "A demo.", "pi": {"agents": ["agents/*.yaml"], "prompts": []}}'
  prompts/plan.md: Plan.
expect: []
answers:
  resolve:
    - gives: { promptPaths: [prompts] }

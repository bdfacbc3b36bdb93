name: a fault in any agent stops them all
files:
  agents/other.yaml: |
    name: other
    from: «nobody»
expect: [error agent.from_missing]
answers:
  resolve: [{ fails: the recipe is invalid }]
  inspect: [{ fails: the recipe is invalid }]
---
name: the only agent is the default one
files:
  agents/agent.yaml: |
    name: solo
    ai: {model: openai/gpt-5}
expect: []
answers:
  resolve:
    - gives: { agentName: solo }
    - { agent: sollo, fails: did you mean "solo"? }
    - { agent: agent, fails: no agent is named "agent" }
---
name: several agents with no default need a name
files:
  agents/agent.yaml: |
    name: «writer»
    ai: {model: openai/gpt-5}
  agents/editor.yaml: |
    name: editor
    from: writer
expect: [warning package.default_agent_missing]
answers:
  resolve:
    - fails: choose "writer" or "editor"
    - { agent: editor, gives: { modelSpec: openai/gpt-5 } }
  inspect:
    - gives: { default_agent: null }
---
name: a prompt is not composed without its text
files:
  SYSTEM.md: { content: null }
expect:
  - warning file.not_checked in SYSTEM.md
answers:
  resolve: [{ fails: SYSTEM.md was not supplied }]
  inspect: [{ gives: { agents: [agent] } }]
---
name: a skill of a dependency that is not installed
append:
  agents/agent.yaml: |
    tools: [read]
    skills: [«pdf»]
files:
  package.json: '{"name": "demo", "dependencies": {"skill-pack": "1.0.0"}, "pi": {}}'
  pnpm-lock.yaml: { content: null }
expect: [warning agent.skill_unverified]
answers:
  resolve: [{ fails: install its dependencies }]
  inspect: [{ gives: { providers: [anthropic] } }]

name: phases, preprocess and resources are inherited whole
files:
  agents/base.yaml: |
    name: base
    ai: {model: openai/gpt-5}
    phases: [plan, act]
    preprocess: {builder: digest, options: {max_depth: 2}}
    resources: {memory: 512Mi}
  agents/agent.yaml: |
    name: agent
    from: base
    phases: [review]
expect: []
answers:
  resolve:
    - gives:
        agent.phases: [review]
        agent.preprocess: { builder: digest, options: { max_depth: 2 } }
        agent.resources: { memory: 512Mi }
      origins: { phases: "agents/agent.yaml:3", preprocess: "agents/base.yaml:4", resources: "agents/base.yaml:5" }
---
name: each tool, skill and subagent has the line that grants it
files:
  agents/base.yaml: |
    name: base
    ai: {model: openai/gpt-5}
    skills:
      - cite
    tools: [read]
  agents/agent.yaml: |
    name: agent
    from: base
    tools:
      include:
        - "*"
        - bash
      exclude: [write]
    subagents:
      - base
  agents/other.yaml: |
    name: other
    from: base
    tools:
      - read
      - grep
  skills/cite/SKILL.md: "---\nname: cite\ndescription: Cites sources.\n---\n"
expect: []
answers:
  resolve:
    - origins:
        tools.read: agents/agent.yaml:5
        tools.bash: agents/agent.yaml:6
        tools.write: null
        skills.cite: agents/base.yaml:4
        subagents.base: agents/agent.yaml:9
    - agent: other
      origins: { tools.read: "agents/other.yaml:4", tools.grep: "agents/other.yaml:5" }
---
name: the recipe's judges and prompt commands
files:
  judges/polite.yaml: |
    name: polite
    instructions: Was it polite?
    llm: {model: gpt-5}
  judges/done.yaml: |
    name: done
    type: mission
    questions: {is_done: {instructions: "Is it done?"}}
  prompts/brief.md: "---\ndescription: Write a brief\nargument-hint: TOPIC\n---\nOn $1.\n"
  prompts/plain.md: "Say hello.\n"
expect: []
answers:
  resolve:
    - gives:
        judges.0.name: done
        judges.0.type: mission
        judges.1.path: judges/polite.yaml
        judges.1.type: online
        judges.1.definition.llm.provider: openai
        promptCommands:
          - { name: brief, path: prompts/brief.md, description: Write a brief, argumentHint: TOPIC }
          - { name: plain, path: prompts/plain.md }

name: a repeat on its own line goes with its line
files:
  agents/agent.yaml: "name: agent\r\nai: {model: openai/gpt-5}\r\ntools:\r\n  - read\r\n  - «read»\r\n  - bash\r\n"
expect:
  - error agent.tools_duplicate
fixed:
  agents/agent.yaml: "name: agent\r\nai: {model: openai/gpt-5}\r\ntools:\r\n  - read\r\n  - bash\r\n"
---
name: a repeat leaves its comment
append:
  agents/agent.yaml: |
    tools:
      - read
      - «read» # for the skills
expect:
  - error agent.tools_duplicate
fixed:
  agents/agent.yaml: |
    name: agent
    ai:
      model: anthropic/claude-sonnet-4-6
    tools:
      - read
      # for the skills
---
name: repeats in a row
append:
  agents/agent.yaml: |
    tools: [read, «read», «read», bash]
expect:
  - error agent.tools_duplicate
  - error agent.tools_duplicate
fixed:
  agents/agent.yaml: |
    name: agent
    ai:
      model: anthropic/claude-sonnet-4-6
    tools: [read, bash]
---
name: the only item of a block list
append:
  agents/agent.yaml: |
    tools:
      - «agent»
expect:
  - error agent.tools_reserved
---
name: a new line takes the file's line end
files:
  agents/agent.yaml: "name: agent\r\nai: «openai/gpt-5» # fast\r\n"
expect:
  - error agent.ai_invalid
fixed:
  agents/agent.yaml: "name: agent\r\nai:\r\n  model: openai/gpt-5 # fast\r\n"
---
name: a name goes below the comments and the byte-order mark
files:
  agents/agent.yaml: "\uFEFF# The main one.\r\n«ai: {model: openai/gpt-5}»\r\n"
expect:
  - error agent.name_missing
fixed:
  agents/agent.yaml: "\uFEFF# The main one.\r\nname: agent\r\nai: {model: openai/gpt-5}\r\n"
---
name: a new item follows the layout of its list
files:
  skills/style/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
  agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
    tools:
    - edit # no shell
    «skills»: [style]
expect:
  - warning agent.skills_unreachable
fixed:
  agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
    tools:
    - edit # no shell
    - read
    skills: [style]
---
name: a new key follows the layout of its object
files:
  package.json: "{\n\t\"name\": \"demo\",\n\t«\"pi\"»: {\n\t\t\"agents\": [\"agents\"]\n\t}\n}\n"
  extensions/count.ts: |
    export default function () {}
expect:
  - warning package.extensions_undeclared
fixed:
  package.json: "{\n\t\"name\": \"demo\",\n\t\"pi\": {\n\t\t\"agents\": [\"agents\"],\n\t\t\"extensions\": [\"extensions\"]\n\t}\n}\n"
---
name: an anchored value is not changed
append:
  agents/agent.yaml: |2
      thinking_level: &level «hihg»
    description: *level
expect:
  - { is: error agent.ai.thinking_level_invalid, fix: none }
---
name: a value with a tag
append:
  agents/agent.yaml: |
    session: {retry: {max_retries: !!str «3»}}
expect:
  - { is: error agent.session.retry.max_retries_invalid, fix: none }
---
name: a suggestion that is listed already is no fix
files:
  agents/reviewer.yaml: |
    name: reviewer
    ai: {model: openai/gpt-5}
append:
  agents/agent.yaml: |
    subagents: [reviewer, «reveiwer»]
expect:
  - { is: error agent.subagent_missing, fix: none }
---
name: two typos for one key
append:
  agents/agent.yaml: |
    «tool»: [read]
    «tols»: [bash]
expect:
  - { is: error agent.key_unknown, fix: unsafe }
  - { is: error agent.key_unknown, fix: none }
---
name: a suggestion is never the agent's own name as its base
files:
  agents/critic.yaml: |
    name: critic
    ai: {model: openai/gpt-5}
    from: «critics»
expect:
  - { is: error agent.from_missing, fix: none }

name: a misspelt subagent
append:
  agents/agent.yaml: |
    subagents: [«reveiwer»]
files:
  agents/reviewer.yaml: |
    name: reviewer
    ai: {model: openai/gpt-5}
expect:
  - { is: error agent.subagent_missing, says: did you mean "reviewer"?, fix: unsafe }
---
name: a subagent in a file that the glob misses
files:
  package.json: |
    {"name": "demo", "pi": {"agents": ["agents/*.yaml"]}}
  agents/reviewer.yml: |
    name: reviewer
    ai: {model: openai/gpt-5}
append:
  agents/agent.yaml: |
    subagents: [«reviewer»]
expect:
  - { is: error agent.subagent_missing, says: agents/reviewer.yml, related: [package.json] }

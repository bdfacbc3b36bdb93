name: a misspelt subagent
files:
  agents/reviewer.yaml: |
    name: reviewer
    ai: {model: openai/gpt-5}
append:
  agents/agent.yaml: |
    subagents: [«reveiwer»]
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
---
name: a subagent by the name of its file
files:
  agents/review.yaml: |
    name: critic
    ai: {model: openai/gpt-5}
append:
  agents/agent.yaml: |
    subagents: [«review»]
expect:
  - { is: error agent.subagent_missing, says: '"critic"' }
---
name: a file's stem names its agent under 0.13
base: "0.13"
files:
  agents/review.yaml: |
    name: critic
    from: agent
    subagents: []
append:
  agents/agent.yaml: |
    subagents: [review]
expect: []
---
name: an unknown subagent under 0.13
base: "0.13"
append:
  agents/agent.yaml: |
    subagents: [«critic»]
expect:
  - error agent.subagent_missing
---
name: agents that delegate to themselves and to each other
files:
  agents/critic.yaml: |
    name: critic
    ai: {model: openai/gpt-5}
    subagents: [agent]
append:
  agents/agent.yaml: |
    subagents: [agent, critic]
expect: []
---
name: an unknown skill
append:
  agents/agent.yaml: |
    tools: [read]
    skills: [«style»]
expect:
  - error agent.skill_missing
---
name: a misspelt skill
files:
  skills/research/SKILL.md: |
    ---
    name: research
    description: House rules.
    ---
append:
  agents/agent.yaml: |
    tools: [read]
    skills: [«reserch»]
expect:
  - { is: error agent.skill_missing, says: did you mean "research"?, fix: unsafe }
---
name: a skill by the name of its folder
files:
  skills/style/SKILL.md: |
    ---
    name: house-style
    description: House rules.
    ---
append:
  agents/agent.yaml: |
    tools: [read]
    skills: [«style»]
expect:
  - { is: error agent.skill_missing, says: '"house-style"' }
---
name: a skill named differently from its folder
files:
  skills/style/SKILL.md: |
    ---
    name: house-style
    description: House rules.
    ---
append:
  agents/agent.yaml: |
    tools: [read]
    skills: [house-style]
expect: []
---
name: a selected name of two skills
files:
  skills/new/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
  skills/old/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
append:
  agents/agent.yaml: |
    tools: [read]
    skills: [«style»]
expect:
  - { is: error agent.skill_ambiguous, related: [skills/new/SKILL.md, skills/old/SKILL.md] }
---
name: a skill within a skill is not found
files:
  skills/style/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
  skills/style/inner/SKILL.md: |
    ---
    name: inner
    description: House rules.
    ---
append:
  agents/agent.yaml: |
    tools: [read]
    skills: [«inner»]
expect:
  - error agent.skill_missing
---
name: an undeclared extension under 0.13
base: "0.13"
append:
  agents/agent.yaml: |
    extensions: {include: [«citations»]}
expect:
  - error agent.extension_missing
---
name: an undeclared extension in exclude under 0.13
base: "0.13"
append:
  agents/agent.yaml: |
    extensions: {exclude: [«citations»]}
expect:
  - warning agent.extension_missing
---
name: the names of an extension under 0.13
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"extensions": ["extensions/*.ts", "extensions/*/index.ts"]}}
  extensions/cite.ts: |
    export default function () {}
  extensions/web/index.ts: |
    export default function () {}
append:
  agents/agent.yaml: |
    extensions: {include: [cite, ./extensions/cite.ts, web, "*"], exclude: []}
expect: []
---
name: extensions as a list under 0.13
base: "0.13"
append:
  agents/agent.yaml: |
    extensions: «[citations]»
expect:
  - error agent.extensions_invalid
---
name: the search for skills enters node_modules
files:
  skills/node_modules/style/SKILL.md: &skill |
    ---
    name: style
    description: House rules.
    ---
  skills/style/SKILL.md: *skill
append:
  agents/agent.yaml: |
    tools: [read]
    skills: [«style»]
expect:
  - error agent.skill_ambiguous

name: a skill that an absent dependency may hold
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"style-pack": "1.0.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
append:
  agents/agent.yaml: |
    tools: [read]
    skills: [«style»]
expect:
  - { is: warning agent.skill_unverified, says: '"style-pack"' }
---
name: a near miss of a local skill is an error beside an absent dependency
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"style-pack": "1.0.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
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
  - error agent.skill_missing
---
name: packages that the host supplies hold no skills
files:
  package.json: |
    {"name": "demo", "pi": {}, "peerDependencies": {"typebox": "*", "@introspection-ai/recipe-search": "*"}}
append:
  agents/agent.yaml: |
    tools: [read]
    skills: [«style»]
expect:
  - error agent.skill_missing
---
name: a skill of an installed dependency
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"pack": "1.0.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
  node_modules/pack/package.json: |
    {"name": "pack", "pi": {"skills": ["style"]}}
  node_modules/pack/style/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
append:
  agents/agent.yaml: |
    tools: [read]
    skills: [style]
expect: []
---
name: a dependency's skills outside its folder
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"pack": "1.0.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
  node_modules/pack/package.json: |
    {"name": "pack", "pi": {"skills": [«"../style"»]}}
expect:
  - { is: error dependency.skills_invalid, fix: none }
---
name: a dependency's skills that are not there
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"pack": "1.0.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
  node_modules/pack/package.json: |
    {"name": "pack", "pi": {"skills": [«"skills"»]}}
expect:
  - error dependency.skills_unmatched
---
name: agents of a dependency that is not installed
files:
  package.json: |
    {"name": "demo", "pi": {"agents": ["agents", «"node_modules/team/agents"»]}, "dependencies": {"team": "1.0.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
expect:
  - warning agent.agent_unverified
---
name: a subagent that a dependency may hold
files:
  package.json: |
    {"name": "demo", "pi": {"agents": ["agents", «"node_modules/team/agents"»]}, "dependencies": {"team": "1.0.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
append:
  agents/agent.yaml: |
    subagents: [«critic»]
expect:
  - warning agent.reference_unverified
  - warning agent.agent_unverified

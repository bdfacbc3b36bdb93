name: a recipe with no agent
files:
  agents/agent.yaml: null
  package.json: |
    {"name": "demo", "pi": «{}»}
expect:
  - { is: error package.agents_missing, says: pi-package }
---
name: a folder named agent
files:
  agents/agent.yaml: null
  agent/agent.yaml: |
    name: agent
  package.json: |
    {"name": "demo", "pi": «{}»}
expect:
  - { is: error package.agents_missing, says: rename the folder }
---
name: a folder of agents with no YAML
files:
  agents/agent.yaml: null
  agents/README.md: |
    Agents go here.
  package.json: |
    {"name": "demo", "pi": {"agents": «["agents"]»}}
expect:
  - error package.agents_missing
---
name: an empty list of agents
files:
  package.json: |
    {"name": "demo", "pi": {"agents": «[]»}}
expect:
  - error package.agents_missing
---
name: no agent under 0.13
base: "0.13"
files:
  agents/agent.yaml: null
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": «["agents"]»}}
expect:
  - error package.agents_missing
directories: [agents]
---
name: an agent matched by itself and through its folder
files:
  package.json: |
    {"name": "demo", "pi": {"agents": «["agents", "agents/*.yaml"]»}}
expect:
  - error package.agents_overlap
---
name: an agent in a subfolder of a double star
files:
  package.json: |
    {"name": "demo", "pi": {"agents": «["agents/**"]»}}
  agents/team/critic.yaml: |
    name: critic
    from: agent
expect:
  - error package.agents_overlap
---
name: two globs may match one agent
files:
  package.json: |
    {"name": "demo", "pi": {"agents": ["agents/*.yaml", "./agents/agent.*"]}}
expect: []
---
name: an agent's suffix in capitals is loaded
files:
  agents/CRITIC.YAML: |
    name: critic
    from: agent
    «colour»: blue
expect:
  - error agent.key_unknown
---
name: other files beside the resources
files:
  agents/README.md: |
    Agents go here.
  skills/README.md: |
    Skills go here.
  skills/style/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
  skills/style/agents/openai.yaml: |
    interface: {display_name: Style}
expect: []
---
name: a match that is no module
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions/*"]}}
  extensions/notes.md: |
    Notes.
expect:
  - error package.extensions_non_loadable in extensions/notes.md
---
name: what the counts count
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["extensions"], "prompts": ["prompts/*.md"]}}
  agents/broken.yaml: |
    «[]»
  extensions/a.ts: |
    export default function () {}
  extensions/b/index.ts: |
    export default function () {}
  extensions/c/deep/index.ts: |
    export default function () {}
  skills/one/SKILL.md: |
    ---
    name: one
    description: House rules.
    ---
  skills/two/SKILL.md: |
    ---
    name: two
    description: House rules.
    ---
  prompts/a.md: |
    Go on.
  prompts/b.md: |
    Stop.
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
expect:
  - error agent.invalid
resources: { agents: 2, extensions: 2, judges: 1, prompts: 2, skills: 1 }

name: a path that climbs back into the recipe
files:
  agents/../agents/agent.yaml: "name: agent\ntools: [bash]\n"
expect:
  - { is: error snapshot.path_invalid in ., says: agents/../agents/agent.yaml }
---
name: a folder that climbs
directories: ['skills\..\..']
expect: [error snapshot.path_invalid in .]
---
name: one path with both kinds of slash
files:
  'agents\agent.yaml': "name: agent\nai: {model: openai/gpt-5}\n"
expect:
  - { is: error snapshot.path_conflict in agents/agent.yaml, says: twice }
---
name: one path with and without a dot segment
files:
  agents/./agent.yaml: "name: agent\nai: {model: openai/gpt-5}\n"
expect: [error snapshot.path_conflict in agents/agent.yaml]
---
name: a link in the place of a folder
files:
  agents/: { symlink: elsewhere }
expect:
  - { is: error snapshot.path_conflict in agents, says: folder }
---
name: a name with a space at its end replaces nothing
files:
  "agents/agent.yaml ": "name: agent\nai: {model: openai/gpt-5}\n"
append:
  agents/agent.yaml: "«tols»: [read]\n"
expect: [error agent.key_unknown]
---
name: each path in one spelling of its own, and a folder listed as archives do
files:
  agents/agent.yaml: null
  /agents//./agent.yaml: "name: agent\nai: {model: openai/gpt-5}\n"
  agents/: ""
  notes..md: Two dots in a name.
expect: []
resources: { agents: 1, extensions: 0, prompts: 0, skills: 0 }
---
name: no pattern finds an entry that lies outside the root
files:
  package.json: '{"name": "demo", "pi": {"prompts": [«"**/*.md"»]}}'
  ../outside.md: Write a brief.
expect: [error snapshot.path_invalid in ., error package.prompts_unmatched]

name: one word for the instructions may be a mode
append: { agents/agent.yaml: "system_instructions: «replace»\n" }
expect:
  - { is: error agent.system_instructions_invalid, fix: unsafe }
---
name: none for the tools is an empty list, and no tool's name
append: { agents/agent.yaml: "tools: «none»\n" }
expect:
  - { is: error agent.tools_invalid, says: "write []", fix: unsafe }
---
name: a number for a base has no fix
append: { agents/agent.yaml: "from: «3»\n" }
expect:
  - { is: error agent.from_invalid, fix: none }
---
name: a list that another key shares is not edited
append: { agents/agent.yaml: "tools: &both [«agent»]\nsubagents: *both\n" }
expect:
  - { is: error agent.tools_reserved, fix: none }
---
name: a blocked option in camelCase is not fixed into its blocked name
append: { agents/agent.yaml: "  options: {«apiKey»: x}\n" }
expect:
  - { is: error agent.ai.options_key_invalid, says: the host sets, fix: none }
---
name: a provider beside the model
append: { agents/agent.yaml: "  «provider»: anthropic\n" }
expect:
  - { is: error agent.ai_key_unknown, says: provider/model-id, fix: none }
---
name: a provider that an extension registers is no typo for a known one
files:
  package.json: '{"name": "demo", "pi": {"extensions": ["moonshot.ts"]}}'
  moonshot.ts: 'export default (pi) => pi.registerProvider("moonshot", {});'
  agents/agent.yaml: "name: agent\nai: {model: moonshot/k2}\n"
expect: []

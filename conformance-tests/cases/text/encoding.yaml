name: CRLF everywhere
files:
  package.json: "{\r\n  \"name\": \"demo\",\r\n  \"pi\": {}\r\n}\r\n"
  agents/agent.yaml: "name: agent\r\nai:\r\n  model: openai/gpt-5\r\ntools: [read]\r\nskills: [style]\r\n"
  skills/house/SKILL.md: "---\r\nname: style\r\ndescription: House rules.\r\n---\r\n"
expect: []
---
name: a span stops before the carriage return
files:
  agents/agent.yaml: "«name: agent»\r\ntools: [read]\r\n"
expect:
  - error agent.model.name_missing
---
name: a byte-order mark before YAML
files:
  agents/agent.yaml: "\uFEFFname: agent\nai: {model: openai/gpt-5}\n"
expect: []
---
name: a byte-order mark before the manifest
files:
  package.json: "«\uFEFF»{\"name\": \"demo\", \"pi\": {}}\n"
expect:
  - { is: error package.manifest_malformed, says: byte-order mark, fix: safe }
---
name: columns count code points
files:
  agents/agent.yaml: |
    {name: agent, description: 🧪 実験 é, ai: {model: openai/gpt-5}, «色»: 青}
expect:
  - { is: error agent.key_unknown, says: '"色"' }
---
name: paths and names in other scripts
files:
  package.json: |
    {"name": "demo", "pi": {"agents": ["エージェント/??.yaml"]}}
  agents/agent.yaml: null
  エージェント/🧪.yaml: |
    name: agent
    description: مساعد
    ai: {model: openai/gpt-5}
expect: []
---
name: a name in another script
files:
  agents/agent.yaml: |
    name: «агент»
    ai: {model: openai/gpt-5}
expect:
  - error agent.name_invalid
---
name: a Cyrillic letter that looks like a Latin one
append:
  agents/agent.yaml: |
    «tоols»: [read]
expect:
  - { is: error agent.key_unknown, says: did you mean "tools"? }
---
name: a manifest pasted with its Markdown fences
files:
  package.json: "«```»json\n{\"name\": \"demo\", \"pi\": {}}\n```\n"
expect:
  - { is: error package.manifest_malformed, says: Markdown code fence }
---
name: an agent pasted with its Markdown fences
files:
  agents/agent.yaml: "«```»yaml\nname: agent\n```\n"
expect:
  - { is: error agent.yaml_malformed, says: Markdown code fence }

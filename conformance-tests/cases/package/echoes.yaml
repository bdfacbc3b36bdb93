name: a trailing comma does not cancel an empty pi
options: { edition: auto }
files:
  package.json: '{"name": "demo", "pi": {}«,»}'
  agents/agent.yaml: "name: agent\nmodel: {name: openai/gpt-5}\n"
edition: latest
expect: [error package.manifest_malformed]
---
name: a range that decides counts beside one that does not
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "pi": {"agents": ["agents"]}, "peerDependencies": {"@introspection-ai/recipes": "*"},
     "devDependencies": {"@introspection-ai/recipes": "^0.27.0"}}
  agents/agent.yaml: "name: agent\nmodel: {name: openai/gpt-5}\n"
edition: "0.27"
expect: []
---
name: a typo in the only later syntax does not flip the edition
options: { edition: auto }
files:
  package.json: '{"name": "demo", "pi": {"agents": ["agents"]}}'
  agents/agent.yaml: "name: agent\nmodel: {name: openai/gpt-5}\n"
  judges/helpful.yaml: "«nmae»: helpful\ninstructions: Grade it.\nllm: {model: gpt-5}\n"
edition: latest
expect: [error judge.unknown_field]
---
name: an unread file may be what decides the edition
options: { edition: auto }
files:
  package.json: '{"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}}'
  agents/agent.yaml: { content: null }
  agents/helper.yaml: "name: helper\nmodel: {name: openai/gpt-5}\n"
expect: [error agent.unreadable in agents/agent.yaml]
---
name: faulty lists under 0.13 do not make their selections missing too
base: "0.13"
files:
  package.json: '{"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"], "skills": [«"../skills"»], «"extension"»: ["e"]}}'
  e/count.ts: export default () => {};
append: { agents/agent.yaml: "skills: [notes]\nextensions: {include: [count]}\n" }
expect: [error package.skills_invalid, error pi.unknown_key]
---
name: a glob that 0.13 lets match nothing hides no unknown tool
base: "0.13"
files:
  package.json: '{"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"], "extensions": [«"e/*.ts"»]}}'
  agents/helper.yaml: "name: helper\nfrom: agent\ntools: [«Bash»]\n"
expect: [warning agent.tool_unknown, warning package.extensions_unmatched]
---
name: channels under their old name do not make the tool unknown too
files:
  package.json: '{"name": "demo", "pi": {«"connectors"»: [{"provider": "slack"}]}}'
append: { agents/agent.yaml: "tools: [channels]\n" }
expect: [error pi.unknown_key]
---
name: servers given as the array form of mcp are not also undeclared
base: "0.13"
files:
  package.json: '{"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"], "mcp": [«{"id": "git"}»]}}'
append: { agents/agent.yaml: "mcp: {git: {include: [search]}}\n" }
expect: [error pi.mcp_invalid]
---
name: misspelt tools in a base do not make its heir's skills unreachable
files:
  agents/agent.yaml: "name: agent\nfrom: base\nskills: [notes]\n"
  agents/base.yaml: "name: base\nai: {model: openai/gpt-5}\n«tool»: [read]\n"
  skills/notes/SKILL.md: "---\ndescription: Takes notes.\n---\n"
expect: [error agent.key_unknown]

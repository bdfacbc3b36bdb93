name: the caller's option comes before a pin
files:
  package.json: |
    {"name": "demo", "pi": {}, "recipeCheck": {"edition": "0.13"}}
expect: []
edition: latest
---
name: a pin comes before a declared range
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}, "recipeCheck": {"edition": "0.13"}, "peerDependencies": {"@introspection-ai/recipes": "^0.27.0"}}
expect: []
edition: "0.13"
---
name: a pin comes before syntax
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}, "recipeCheck": {"edition": "latest"}}
expect: []
edition: latest
---
name: a pin is ignored on request
base: "0.13"
options: { edition: auto, recipeConfig: false }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}, "recipeCheck": {"edition": "latest", "anything": 1}}
expect: []
edition: "0.13"
---
name: a range of later releases comes before syntax
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}, "devDependencies": {"@introspection-ai/recipes": ">=0.14"}}
expect: []
edition: latest
---
name: a range of 0.13 comes before syntax
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}, "peerDependencies": {"@introspection-ai/recipes": "^0.13.2"}}
append:
  agents/agent.yaml: |
    «session»: {}
expect:
  - { is: error agent.key_unknown, says: syntax of edition latest }
edition: "0.13"
---
name: a range of both editions decides nothing
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}, "peerDependencies": {"@introspection-ai/recipes": ">=0.13.0 <1"}}
expect: []
edition: "0.13"
---
name: an ai block means latest, beside a model block
base: "0.13"
options: { edition: auto }
files:
  agents/helper.yaml: |
    name: helper
    ai: {model: openai/gpt-5}
expect: []
edition: latest
---
name: a session means latest, beside a model block
base: "0.13"
options: { edition: auto }
append:
  agents/agent.yaml: |
    session: {}
expect: []
edition: latest
---
name: mcp.servers means latest, beside a model block
base: "0.13"
options: { edition: auto }
append:
  agents/agent.yaml: |
    mcp: {servers: {}}
expect: []
edition: latest
---
name: a later key of an agent means latest, beside a model block
base: "0.13"
options: { edition: auto }
append:
  agents/agent.yaml: |
    «phases»: [plan]
expect: [warning edition.undeclared]
edition: latest
---
name: the thinking level max means latest, beside a model block
base: "0.13"
options: { edition: auto }
files:
  agents/agent.yaml: |
    name: agent
    description: Answers questions.
    tools: [read]
    system_instructions: {content: Be brief.}
    model:
      name: anthropic/claude-sonnet-4-6
      thinking_level: max
expect: []
edition: latest
---
name: tools as a selection means latest, beside a model block
base: "0.13"
options: { edition: auto }
files:
  agents/helper.yaml: |
    name: helper
    from: agent
    tools: «{include: [read]}»
expect: [warning edition.undeclared]
edition: latest
---
name: a judge's name means latest, beside a model block
base: "0.13"
options: { edition: auto }
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm: {model: gpt-5}
expect: []
edition: latest
---
name: a judge's type means latest, beside a model block
base: "0.13"
options: { edition: auto }
files:
  judges/helpful.yaml: |
    judge: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    «type»: online
expect: [warning edition.undeclared]
edition: latest
---
name: an empty pi means latest, beside a model block
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {}}
expect: []
edition: latest
---
name: a later key of pi means latest, beside a model block
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {«"search"»: []}}
expect: [warning edition.undeclared]
edition: latest
---
name: a suite in a folder means latest, beside a model block
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {«"evals"»: {"suites": [{"type": "vitest", "path": "evals"}]}}}
  .recipeignore: evals
directories: [evals]
expect: [warning edition.undeclared]
edition: latest
---
name: mcp.mode means latest
base: "0.13"
options: { edition: auto }
append:
  agents/agent.yaml: |
    mcp: «{mode: tools}»
expect:
  - error agent.mcp_servers_invalid
edition: latest
---
name: a model block means 0.13
base: "0.13"
options: { edition: auto }
expect: []
edition: "0.13"
---
name: servers in pi.mcp are in both editions
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
expect: []
edition: "0.13"
---
name: a judge's old key means 0.13
base: none
files:
  judges/helpful.yaml: |
    judge: helpful
    instructions: Was it right?
    llm: {model: gpt-5}
expect:
  - error package.manifest_missing in package.json
edition: "0.13"
---
name: a typo does not flip the edition
base: "0.13"
options: { edition: auto }
files:
  agents/helper.yaml: |
    name: helper
    ai: {model: openai/gpt-5}
    «name»: again
expect:
  - error agent.yaml_malformed
edition: latest
---
name: nothing that decides means latest
base: none
files:
  package.json: |
    {"name": "demo", "pi": {"agents": ["agents"]}}
  agents/agent.yaml: |
    «name: agent»
expect:
  - error agent.model.name_missing
edition: latest
---
name: an error that only 0.13 has says how to pin the edition
base: "0.13"
options: { edition: auto }
files:
  agents/agent.yaml: |
    «name: agent»
    description: Answers.
    model: {name: openai/gpt-5, thinking_level: low}
    system_instructions: {content: Be brief.}
expect:
  - { is: error agent.tools_missing, says: '{"edition": "latest"}' }

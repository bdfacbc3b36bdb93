name: a selection of extensions
base: "0.13"
options: { edition: auto }
append:
  agents/agent.yaml: |
    «extensions»: {include: []}
expect:
  - { is: warning edition.outdated, says: recipe-check migrate }
---
name: a pin silences it
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}, "recipeCheck": {"edition": "0.13"}}
append:
  agents/agent.yaml: |
    extensions: {include: []}
expect: []
---
name: pinned suites
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"evals": {"suites": [{"name": "a", "type": «"registry"», "dataset": "bench", "version": "2.0"}]}}}
expect:
  - warning edition.outdated
---
name: an agent named by its file
base: "0.13"
options: { edition: auto }
files:
  agents/helper.yaml: |
    «from: agent»
expect:
  - { is: warning edition.outdated, fix: safe }
---
name: a name that is not kebab-case
base: "0.13"
options: { edition: auto }
files:
  agents/helper.yaml: |
    name: «Helper»
    from: agent
expect:
  - warning edition.outdated
---
name: a reference by a file's stem
base: "0.13"
options: { edition: auto }
files:
  agents/review.yaml: |
    name: critic
    from: agent
    subagents: []
append:
  agents/agent.yaml: |
    subagents: [«review»]
expect:
  - { is: warning edition.outdated, fix: safe }
---
name: a default agent by its file's stem
base: "0.13"
options: { edition: auto }
files:
  agents/agent.yaml: |
    name: «main»
    description: Answers.
    model: {name: openai/gpt-5, thinking_level: low}
    tools: []
    system_instructions: {content: Be brief.}
  agents/helper.yaml: |
    name: helper
    from: main
expect:
  - warning edition.outdated
---
name: the old spellings
base: "0.13"
options: { edition: auto }
files:
  agents/agent.yaml: |
    name: agent
    description: Answers.
    model: {name: openai/gpt-5, «reasoning_effort»: low}
    tools: []
    «prompt»: Be brief.
  agents/other.yaml: |
    name: other
    description: Helps.
    model: {name: openai/gpt-5, «thinkingLevel»: low}
    tools: []
    «systemInstructions»: {content: Help.}
expect:
  - warning edition.outdated
  - warning edition.outdated
  - warning edition.outdated
  - warning edition.outdated
---
name: an heir's appended instructions
base: "0.13"
options: { edition: auto }
files:
  agents/helper.yaml: |
    name: helper
    from: agent
    «system_instructions»: {content: Be kind.}
expect: [warning edition.ambiguous]
---
name: an heir's replacing instructions mean the same
base: "0.13"
options: { edition: auto }
files:
  agents/helper.yaml: |
    name: helper
    from: agent
    system_instructions: {mode: replace, content: Be kind.}
expect: []
---
name: an inheriting agent that names a model
base: "0.13"
options: { edition: auto }
files:
  agents/helper.yaml: |
    name: helper
    from: agent
    model: {name: «openai/gpt-5»}
expect: [warning edition.ambiguous]
---
name: an empty list beside its folder
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"skills": «[]»}}
  skills/style/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
expect: [warning edition.ambiguous]
---
name: pi.mcp as a string
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"mcp": «"mcp.json"»}}
  mcp.json: |
    {"servers": []}
expect:
  - warning edition.outdated
---
name: pi.mcp as an array
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"mcp": «["mcp.json"]»}}
  mcp.json: |
    {"servers": []}
expect:
  - warning edition.outdated
---
name: a single MCP manifest
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"mcp": {«"manifest"»: "mcp.json"}}}
  mcp.json: |
    {"servers": []}
expect:
  - warning edition.outdated
---
name: context management that is not a mapping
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
      thinking_level: low
      providers: {anthropic: {context_management: «true»}}
expect:
  - warning edition.outdated
---
name: a flat mcp block is one place, however many servers it has
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["*"]}}, {"id": "wiki", "tools": {"include": ["*"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      «crm»: {include: ["*"]}
      wiki: {include: ["*"]}
expect:
  - { is: warning edition.outdated, says: '"mcp.servers"' }
---
name: an empty mcp block
base: "0.13"
options: { edition: auto }
append:
  agents/agent.yaml: |
    «mcp»: {}
expect:
  - warning edition.outdated
---
name: a glob that matches nothing
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"prompts": [«"prompts/*.md"»]}}
expect:
  - warning edition.outdated
---
name: a repeated item
base: "0.13"
options: { edition: auto }
files:
  agents/helper.yaml: |
    name: helper
    from: agent
    tools: [read, «read»]
expect:
  - { is: warning edition.outdated, fix: safe }
---
name: the agent tool in the list
base: "0.13"
options: { edition: auto }
files:
  agents/helper.yaml: |
    name: helper
    from: agent
    tools: [read, «agent»]
expect:
  - warning edition.outdated
---
name: extensions out of order
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"extensions": «["extensions/b.ts", "extensions/a.ts"]»}}
  extensions/a.ts: |
    export default function () {}
  extensions/b.ts: |
    export default function () {}
expect: [warning edition.ambiguous]
---
name: a committed local binding to a real endpoint
base: "0.13"
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
  .pi/mcp.local.json: |
    {"servers": [{"id": "crm", "url": «"https://crm.example/mcp"»}]}
expect:
  - warning edition.outdated
---
name: a judge's name that is not kebab-case
base: "0.13"
options: { edition: auto }
files:
  judges/helpful.yaml: |
    judge: «Is Helpful»
    instructions: Was it right?
    llm: {model: gpt-5}
expect:
  - warning edition.outdated
---
name: lockfiles are left aside
base: "0.13"
options: { edition: auto }
files:
  package-lock.json: |
    {}
expect: []

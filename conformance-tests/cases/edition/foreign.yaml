name: a selection of extensions under latest
append:
  agents/agent.yaml: |
    «extensions»: {include: [cite]}
expect:
  - { is: error agent.key_unknown, says: syntax of edition 0.13 }
---
name: an old spelling under latest
files:
  agents/agent.yaml: |
    name: agent
    model:
      name: anthropic/claude-sonnet-4-6
      «reasoning_effort»: low
expect:
  - { is: error agent.model_key_unknown, says: syntax of edition 0.13 }
---
name: a flat mcp block under latest is one fault
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["*"]}}, {"id": "wiki", "tools": {"include": ["*"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      «crm»: {include: ["*"]}
      wiki: {include: ["*"]}
expect:
  - { is: error agent.mcp_key_unknown, says: syntax of edition 0.13 }
---
name: pi.mcp as a string under latest
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": «"mcp.json"»}}
  mcp.json: |
    {"servers": []}
expect:
  - { is: error pi.mcp_invalid, says: syntax of edition 0.13 }
---
name: a pinned suite under latest
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {"suites": [{"name": "a", "type": «"registry"», "dataset": "bench", "version": "2.0"}]}}}
expect:
  - { is: error pi.evals_invalid, says: syntax of edition 0.13 }
---
name: an ai block under 0.13
base: "0.13"
files:
  agents/agent.yaml: |
    name: agent
    description: Answers.
    «ai»: {model: openai/gpt-5}
    tools: []
    system_instructions: {content: Be brief.}
expect:
  - { is: error agent.key_unknown, says: syntax of edition latest }
---
name: the thinking level max under 0.13
base: "0.13"
files:
  agents/agent.yaml: |
    name: agent
    description: Answers questions.
    tools: [read]
    system_instructions: {content: Be brief.}
    model:
      name: anthropic/claude-sonnet-4-6
      thinking_level: «max»
expect:
  - { is: error agent.model.thinking_level_invalid, says: syntax of edition latest }
---
name: mcp.servers under 0.13
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp: {«servers»: {crm: {include: [search]}}}
expect:
  - { is: error agent.mcp_key_unknown, says: syntax of edition latest }
---
name: tools as a selection under 0.13
base: "0.13"
files:
  agents/helper.yaml: |
    name: helper
    from: agent
    tools: «{include: [read]}»
expect:
  - { is: error agent.tools_invalid, says: syntax of edition latest }
---
name: pi.runtime under 0.13
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {«"runtime"»: {}}}
expect:
  - { is: error pi.unknown_key, says: syntax of edition latest }
---
name: a judge's name key under 0.13
base: "0.13"
files:
  judges/helpful.yaml: |
    «name»: helpful
    instructions: Was it right?
    llm: {model: gpt-5}
expect:
  - { is: error judge.unknown_field, says: syntax of edition latest }
---
name: a mission judge under 0.13 is one fault
base: "0.13"
files:
  judges/helpful.yaml: |
    name: done
    type: «mission»
    attributes: [goal]
    questions: {met: {instructions: Was the goal met?}}
expect:
  - { is: error judge.invalid, says: syntax of edition latest }

name: a model block at its lower bounds
files:
  agents/agent.yaml: |
    name: agent
    model:
      name: anthropic/claude-sonnet-4-6
      temperature: 0
      max_tokens: 1
      timeout_ms: 1.0
      max_retries: 0
      max_retry_delay_ms: 0
expect: []
---
name: a model as a scalar
files:
  agents/agent.yaml: |
    name: agent
    model: «anthropic/claude-sonnet-4-6»
expect:
  - { is: error agent.model_invalid, says: "ai: {model:", fix: safe }
fixed:
  agents/agent.yaml: |
    name: agent
    ai:
      model: anthropic/claude-sonnet-4-6
---
name: a model as a scalar, with no flags
options: { edition: auto }
files:
  package.json: |
    {"name": "demo", "pi": {"agents": ["agents"]}}
  agents/agent.yaml: |
    name: agent
    model: «anthropic/claude-sonnet-4-6»
expect:
  - error agent.model_invalid
---
name: a model as a scalar with no provider
files:
  agents/agent.yaml: |
    name: agent
    model: «claude-sonnet-4-6»
expect:
  - { is: error agent.model_invalid, says: a provider and a model, fix: none }
---
name: a model as a scalar beside a model block under 0.13
base: "0.13"
files:
  agents/helper.yaml: |
    name: helper
    from: agent
    model: «openai/gpt-5»
expect:
  - { is: error agent.model_invalid, says: "model: {name:", fix: safe }
---
name: an unknown key in a model block
files:
  agents/agent.yaml: |
    name: agent
    model:
      name: anthropic/claude-sonnet-4-6
      «top_p»: 0.9
expect:
  - error agent.model_key_unknown
---
name: a model name with no provider
files:
  agents/agent.yaml: |
    name: agent
    model: {name: «gpt-5»}
expect:
  - error agent.model.name_invalid
---
name: a model name with a space in its provider
files:
  agents/agent.yaml: |
    name: agent
    model: {name: «open ai/gpt-5»}
expect:
  - error agent.model.name_invalid
---
name: a thinking level that is a boolean
files:
  agents/agent.yaml: |
    name: agent
    model:
      name: anthropic/claude-sonnet-4-6
      thinking_level: «false»
expect:
  - { is: error agent.model.thinking_level_invalid, says: '"off"' }
---
name: two spellings of the thinking level that differ under 0.13
base: "0.13"
files:
  agents/agent.yaml: |
    name: agent
    description: Answers questions.
    tools: [read]
    system_instructions: {content: Be brief.}
    model:
      name: anthropic/claude-sonnet-4-6
      thinking_level: low
      reasoning_effort: «high»
expect:
  - error agent.model.thinking_level_invalid
---
name: a negative temperature
files:
  agents/agent.yaml: |
    name: agent
    model:
      name: anthropic/claude-sonnet-4-6
      temperature: «-0.1»
expect:
  - error agent.model.temperature_invalid
---
name: an infinite temperature
files:
  agents/agent.yaml: |
    name: agent
    model:
      name: anthropic/claude-sonnet-4-6
      temperature: «.inf»
expect:
  - error agent.model.temperature_invalid
---
name: no tokens at all
files:
  agents/agent.yaml: |
    name: agent
    model:
      name: anthropic/claude-sonnet-4-6
      max_tokens: «0»
expect:
  - error agent.model.max_tokens_invalid
---
name: a time-out of zero
files:
  agents/agent.yaml: |
    name: agent
    model:
      name: anthropic/claude-sonnet-4-6
      timeout_ms: «0»
expect:
  - error agent.model.timeout_ms_invalid
---
name: half a retry
files:
  agents/agent.yaml: |
    name: agent
    model:
      name: anthropic/claude-sonnet-4-6
      max_retries: «0.5»
expect:
  - error agent.model.max_retries_invalid
---
name: a negative delay
files:
  agents/agent.yaml: |
    name: agent
    model:
      name: anthropic/claude-sonnet-4-6
      max_retry_delay_ms: «-1»
expect:
  - error agent.model.max_retry_delay_ms_invalid
---
name: an unknown cache retention
base: "0.13"
files:
  agents/agent.yaml: |
    name: agent
    description: Answers questions.
    tools: [read]
    system_instructions: {content: Be brief.}
    model:
      name: anthropic/claude-sonnet-4-6
      thinking_level: low
      cache_retention: «forever»
expect:
  - error agent.model.cache_retention_invalid
---
name: cache retention in a model block
files:
  agents/agent.yaml: |
    name: agent
    model:
      name: anthropic/claude-sonnet-4-6
      «cache_retention»: long
expect:
  - warning agent.model.cache_retention_deprecated

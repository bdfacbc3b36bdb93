name: an ai block with every key
append:
  agents/agent.yaml: |2
      thinking_level: max
      fallbacks: [openai/gpt-5]
      options: {temperature: 0, max_tokens: 1, service_tier: flex}
      providers:
        anthropic: {betas: [one], context_management: {edits: []}}
        openrouter: {routing: {anything: goes}}
        vercel_ai_gateway: {routing: {order: [bedrock]}}
expect: []
---
name: an unquoted off is a thinking level
append:
  agents/agent.yaml: |2
      thinking_level: off
expect: []
---
name: any model id under a well-formed provider
files:
  agents/agent.yaml: |
    name: agent
    ai: {model: "my-gateway/team/model 9:free"}
expect: []
---
name: a model in place of the ai block
files:
  agents/agent.yaml: |
    name: agent
    ai: «openai/gpt-5»
expect:
  - { is: error agent.ai_invalid, fix: safe }
fixed:
  agents/agent.yaml: |
    name: agent
    ai:
      model: openai/gpt-5
---
name: both ai and model
files:
  agents/agent.yaml: |
    name: agent
    model: {name: openai/gpt-5}
    «ai»: {model: openai/gpt-5}
expect:
  - { is: error agent.ai_model_conflict, related: [agents/agent.yaml] }
---
name: ai and then model
append:
  agents/agent.yaml: |
    «model»: {name: openai/gpt-5}
expect:
  - error agent.ai_model_conflict
---
name: a request option directly in ai
append:
  agents/agent.yaml: |2
      «temperature»: 0
expect:
  - { is: error agent.ai_key_unknown, says: belongs under "options" }
---
name: a thinking level outside ai
append:
  agents/agent.yaml: |
    «thinking_level»: high
expect:
  - { is: error agent.key_unknown, says: belongs under "ai" }
---
name: a model with no provider
files:
  agents/agent.yaml: |
    name: agent
    ai: {model: «claude-sonnet-4-6»}
expect:
  - { is: error agent.ai.model_invalid, says: did you mean "anthropic/claude-sonnet-4-6"? }
---
name: a colon in place of the slash
files:
  agents/agent.yaml: |
    name: agent
    ai: {model: «"openai:gpt-5"»}
expect:
  - { is: error agent.ai.model_invalid, says: '"openai/gpt-5"', fix: unsafe }
---
name: a provider with no model
files:
  agents/agent.yaml: |
    name: agent
    ai: {model: «openai/»}
expect:
  - error agent.ai.model_invalid
---
name: a blank model in an heir
files:
  agents/helper.yaml: |
    name: helper
    from: agent
    ai: {model: «""»}
expect:
  - error agent.ai.model_invalid
---
name: a misspelt provider
files:
  agents/agent.yaml: |
    name: agent
    ai: {model: «antropic/claude-sonnet-4-6»}
expect:
  - { is: warning agent.model.provider_misspelt, says: '"anthropic/claude-sonnet-4-6"', fix: unsafe }
---
name: an unknown thinking level
append:
  agents/agent.yaml: |2
      thinking_level: «hihg»
expect:
  - { is: error agent.ai.thinking_level_invalid, says: did you mean "high"? }
---
name: fallbacks that are not a list
append:
  agents/agent.yaml: |2
      fallbacks: «openai/gpt-5»
expect:
  - { is: error agent.ai.fallbacks_invalid, fix: safe }
---
name: a fallback with no provider
append:
  agents/agent.yaml: |2
      fallbacks: [«gpt-5»]
expect:
  - error agent.ai.fallback_invalid
---
name: options that are not a mapping
append:
  agents/agent.yaml: |2
      options: «[fast]»
expect:
  - error agent.ai.options_invalid
---
name: an option in camelCase
append:
  agents/agent.yaml: |2
      options: {«maxTokens»: 100}
expect:
  - { is: error agent.ai.options_key_invalid, says: '"max_tokens"' }
---
name: an option that the host owns
append:
  agents/agent.yaml: |2
      options: {«region»: eu-west-1}
expect:
  - error agent.ai.options_key_blocked
---
name: a misspelt option
append:
  agents/agent.yaml: |2
      options: {«max_token»: 100}
expect:
  - { is: warning ai.option_misspelt, says: '"max_tokens"', fix: unsafe }
---
name: unknown options that are no typos
append:
  agents/agent.yaml: |2
      options: {top_p: 0.9, top_k: 4, projects: 2, regions: [eu], reasoning_effort: high}
expect: []
---
name: an option with a value of the wrong type
append:
  agents/agent.yaml: |2
      options: {temperature: «warm»}
expect:
  - warning ai.option_value_suspect
---
name: cache retention among the options
append:
  agents/agent.yaml: |2
      options: {«cache_retention»: long}
expect:
  - warning agent.ai.options.cache_retention_deprecated

name: every setting at its lower bound
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      provider: a
      request: {temperature: 0, max_tokens: 1, reasoning_effort: a}
      transport: {timeout_ms: 1, max_retries: 0, max_retry_delay_ms: 0}
expect: []
---
name: every setting at its upper bound
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      provider: a-12a-12a-12a-12a-12a-12a-12a-12a-12a-12a-12a-12a-12a-12a-12a-12
      request:
        temperature: 2
        max_tokens: 131072
        reasoning_effort: low-low-low-low-low-low-low-low-low-low-low-low-low-low-low-low-
      transport: {timeout_ms: 600000, max_retries: 10, max_retry_delay_ms: 60000}
expect: []
---
name: null where it counts as left out
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      request: {max_tokens: null, reasoning_effort: null}
      local: null
    description: null
    on: null
expect: []
---
name: a provider in capitals
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      provider: «OpenAI»
expect:
  - error judge.llm.provider_invalid
---
name: an empty provider
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      provider: «""»
expect:
  - error judge.llm.provider_invalid
---
name: a provider of 65 bytes
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      provider: «a-12a-12a-12a-12a-12a-12a-12a-12a-12a-12a-12a-12a-12a-12a-12a-12x»
expect:
  - error judge.llm.provider_invalid
---
name: a provider that is null
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      provider: «null»
expect:
  - error judge.llm.provider_invalid
---
name: an unknown key in llm
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      «seed»: 7
expect:
  - error judge.llm.unknown_field
---
name: a request block that is not a mapping
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      request: «true»
expect:
  - error judge.llm.request_invalid
---
name: an unknown key in the request block
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      request: {«seed»: 7}
expect:
  - error judge.llm.request.unknown_field
---
name: a transport block that is not a mapping
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      transport: «true»
expect:
  - error judge.llm.transport_invalid
---
name: an unknown key in the transport block
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      transport: {«seed»: 7}
expect:
  - error judge.llm.transport.unknown_field
---
name: a local block that is not a mapping
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      local: «true»
expect:
  - error judge.llm.local_invalid
---
name: an unknown key in the local block
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      local: {«seed»: 7, base_url: "https://llm.example", api_key_env: KEY}
expect:
  - error judge.llm.local.unknown_field
---
name: a request block that is null
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      request: «null»
expect:
  - error judge.llm.request_invalid
---
name: a temperature below 0
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      request: {temperature: «-0.01»}
expect:
  - error judge.llm.request.temperature_invalid
---
name: a temperature above 2
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      request: {temperature: «2.01»}
expect:
  - error judge.llm.request.temperature_invalid
---
name: a temperature that is not finite
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      request: {temperature: «.nan»}
expect:
  - error judge.llm.request.temperature_invalid
---
name: a temperature that is null
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      request: {temperature: «null»}
expect:
  - error judge.llm.request.temperature_invalid
---
name: no tokens for a verdict
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      request: {max_tokens: «0»}
expect:
  - error judge.llm.request.max_tokens_invalid
---
name: more than 131072 tokens
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      request: {max_tokens: «131073»}
expect:
  - error judge.llm.request.max_tokens_invalid
---
name: a count of tokens with a fraction
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      request: {max_tokens: «5.0»}
expect:
  - error judge.llm.request.max_tokens_invalid
---
name: an effort with a digit
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      request: {reasoning_effort: «low2»}
expect:
  - error judge.llm.request.reasoning_effort_invalid
---
name: an empty effort
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      request: {reasoning_effort: «""»}
expect:
  - error judge.llm.request.reasoning_effort_invalid
---
name: an effort of 65 bytes
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      request: {reasoning_effort: «low-low-low-low-low-low-low-low-low-low-low-low-low-low-low-low-x»}
expect:
  - error judge.llm.request.reasoning_effort_invalid
---
name: a time-out of zero
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      transport: {timeout_ms: «0»}
expect:
  - error judge.llm.transport.timeout_ms_invalid
---
name: a time-out above ten minutes
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      transport: {timeout_ms: «600001»}
expect:
  - error judge.llm.transport.timeout_ms_invalid
---
name: a negative count of retries
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      transport: {max_retries: «-1»}
expect:
  - error judge.llm.transport.max_retries_invalid
---
name: more than ten retries
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      transport: {max_retries: «11»}
expect:
  - error judge.llm.transport.max_retries_invalid
---
name: a negative delay
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      transport: {max_retry_delay_ms: «-1»}
expect:
  - error judge.llm.transport.max_retry_delay_ms_invalid
---
name: a delay above a minute
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      transport: {max_retry_delay_ms: «60001»}
expect:
  - error judge.llm.transport.max_retry_delay_ms_invalid
---
name: a model of 255 bytes
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: 模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模
expect: []
---
name: a model of 256 bytes
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: «模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模模x»
expect:
  - error judge.llm.model_invalid
---
name: a model with a space after it
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm: {model: «"gpt-5 "»}
expect:
  - error judge.llm.model_invalid
---
name: a model that is empty
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm: {model: «""»}
expect:
  - error judge.llm.model_invalid
---
name: an llm block with no model
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm: «{provider: openai}»
expect:
  - error judge.llm.model_missing
---
name: a model that is null
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm: {model: «null»}
expect:
  - error judge.llm.model_missing
---
name: a model in place of the llm block
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm: «gpt-5»
expect:
  - { is: error judge.llm_invalid, fix: safe }

name: an unknown key in ai
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      «seed»: 7
expect:
  - error judge.ai_key_unknown
---
name: an unknown thinking level
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      thinking_level: «hard»
expect:
  - error judge.ai.thinking_level_invalid
---
name: fallbacks that are not a list
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      fallbacks: «7»
expect:
  - error judge.ai.fallbacks_invalid
---
name: a fallback with no provider
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      fallbacks: [«gpt-5»]
expect:
  - error judge.ai.fallback_invalid
---
name: options that are not a mapping
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      options: «7»
expect:
  - error judge.ai.options_invalid
---
name: an option in camelCase
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      options: {«maxTokens»: 7}
expect:
  - error judge.ai.options_key_invalid
---
name: an option that the host owns
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      options: {«region»: eu}
expect:
  - error judge.ai.options_key_blocked
---
name: providers that are not a mapping
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      providers: «7»
expect:
  - error judge.ai.providers_invalid
---
name: settings for an unknown provider
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      providers: {«openai»: {}}
expect:
  - error judge.ai.providers_key_unknown
---
name: betas that are not a list
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      providers: {anthropic: {betas: «7»}}
expect:
  - error judge.ai.providers.anthropic_betas_invalid
---
name: context management that is not a mapping
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      providers: {anthropic: {context_management: «7»}}
expect:
  - error judge.ai.providers.anthropic_context_management_invalid
---
name: the author's own keys in gateway routing
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      providers: {vercel_ai_gateway: {routing: {«byok»: {}}}}
expect:
  - error judge.ai.providers.vercel_ai_gateway.routing_key_blocked
---
name: Anthropic settings that are not a mapping
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      providers: {anthropic: «7»}
expect:
  - error judge.ai.providers.anthropic_invalid
---
name: an unknown Anthropic setting
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      providers: {anthropic: {«seed»: 7}}
expect:
  - error judge.ai.providers.anthropic_key_unknown
---
name: OpenRouter settings that are not a mapping
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      providers: {openrouter: «7»}
expect:
  - error judge.ai.providers.openrouter_invalid
---
name: an unknown OpenRouter setting
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      providers: {openrouter: {«seed»: 7}}
expect:
  - error judge.ai.providers.openrouter_key_unknown
---
name: OpenRouter routing that is not a mapping
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      providers: {openrouter: {routing: «7»}}
expect:
  - error judge.ai.providers.openrouter.routing_invalid
---
name: gateway settings that are not a mapping
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      providers: {vercel_ai_gateway: «7»}
expect:
  - error judge.ai.providers.vercel_ai_gateway_invalid
---
name: an unknown gateway setting
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      providers: {vercel_ai_gateway: {«seed»: 7}}
expect:
  - error judge.ai.providers.vercel_ai_gateway_key_unknown
---
name: gateway routing that is not a mapping
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai:
      model: openai/gpt-5
      providers: {vercel_ai_gateway: {routing: «7»}}
expect:
  - error judge.ai.providers.vercel_ai_gateway.routing_invalid
---
name: an ai block that is not a mapping
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai: «7»
expect:
  - error judge.ai_invalid
---
name: an ai block with no model
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai: «{thinking_level: low}»
expect:
  - error judge.ai.model_missing
---
name: a model with no provider
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    ai: {model: «gpt-5»}
expect:
  - error judge.ai.model_invalid

name: providers that are not a mapping
append:
  agents/agent.yaml: |2
      providers: «[anthropic]»
expect:
  - error agent.model.providers_invalid
---
name: settings for an unknown provider
append:
  agents/agent.yaml: |2
      providers: {«openai»: {}}
expect:
  - error agent.model.providers_key_unknown
---
name: the gateway's settings in a model block
files:
  agents/agent.yaml: |
    name: agent
    model:
      name: anthropic/claude-sonnet-4-6
      providers: {«vercel_ai_gateway»: {}}
expect:
  - error agent.model.providers_key_unknown
---
name: Anthropic settings that are not a mapping
append:
  agents/agent.yaml: |2
      providers: {anthropic: «true»}
expect:
  - error agent.model.providers.anthropic_invalid
---
name: an unknown Anthropic setting
append:
  agents/agent.yaml: |2
      providers: {anthropic: {«beta»: [one]}}
expect:
  - error agent.model.providers.anthropic_key_unknown
---
name: betas that are not a list
append:
  agents/agent.yaml: |2
      providers: {anthropic: {betas: «one»}}
expect:
  - error agent.model.providers.anthropic_betas_invalid
---
name: context management that is not a mapping
append:
  agents/agent.yaml: |2
      providers: {anthropic: {context_management: «true»}}
expect:
  - error agent.model.providers.anthropic_context_management_invalid
---
name: context management may be anything under 0.13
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
      providers: {anthropic: {context_management: true}}
expect: []
---
name: OpenRouter settings that are not a mapping
append:
  agents/agent.yaml: |2
      providers: {openrouter: «true»}
expect:
  - error agent.model.providers.openrouter_invalid
---
name: an OpenRouter setting outside routing
append:
  agents/agent.yaml: |2
      providers: {openrouter: {«order»: [groq]}}
expect:
  - error agent.model.providers.openrouter_key_unknown
---
name: OpenRouter routing that is not a mapping
files:
  agents/agent.yaml: |
    name: agent
    ai:
      model: openrouter/openai/gpt-5
      providers: {openrouter: {routing: «cheap»}}
expect:
  - error agent.model.providers.openrouter.routing_invalid
---
name: an unknown routing key in a model block
files:
  agents/agent.yaml: |
    name: agent
    model:
      name: openrouter/openai/gpt-5
      providers: {openrouter: {routing: {«cheapest»: true}}}
expect:
  - error agent.model.providers.openrouter.routing_key_unknown
---
name: gateway settings that are not a mapping
append:
  agents/agent.yaml: |2
      providers: {vercel_ai_gateway: «true»}
expect:
  - error agent.ai.providers.vercel_ai_gateway_invalid
---
name: a gateway setting outside routing
append:
  agents/agent.yaml: |2
      providers: {vercel_ai_gateway: {«order»: [groq]}}
expect:
  - error agent.ai.providers.vercel_ai_gateway_key_unknown
---
name: gateway routing that is not a mapping
files:
  agents/agent.yaml: |
    name: agent
    ai:
      model: vercel-ai-gateway/openai/gpt-5
      providers: {vercel_ai_gateway: {routing: «cheap»}}
expect:
  - error agent.ai.providers.vercel_ai_gateway.routing_invalid
---
name: the author's own keys in gateway routing
files:
  agents/agent.yaml: |
    name: agent
    ai:
      model: vercel-ai-gateway/openai/gpt-5
      providers: {vercel_ai_gateway: {routing: {«byok»: {openai: [{apiKey: hunter2hunter2}]}}}}
expect:
  - error agent.ai.providers.vercel_ai_gateway.routing_key_blocked
hides: [hunter2hunter2]
---
name: gateway routing beside another provider's model
append:
  agents/agent.yaml: |2
      providers: {vercel_ai_gateway: {«routing»: {order: [groq]}}}
expect:
  - warning agent.model.providers_unused
---
name: context management beside an OpenAI model
files:
  agents/agent.yaml: |
    name: agent
    ai:
      model: openai/gpt-5
      providers: {anthropic: {«context_management»: {}}}
expect:
  - warning agent.model.providers_unused

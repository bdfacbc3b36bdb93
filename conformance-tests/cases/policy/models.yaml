name: a provider of a model, a fallback and both kinds of judge
options: { policy: { providers: { allow: [anthropic] } } }
append:
  agents/agent.yaml: |2
      fallbacks: [anthropic/claude-haiku-4-5, «openai/gpt-5»]
files:
  agents/b.yaml: |
    name: b
    ai: {model: «xai/grok-4»}
  judges/a.yaml: |
    name: a
    instructions: Was it polite?
    llm: {model: «gpt-5»}
  judges/b.yaml: |
    name: b
    instructions: Was it right?
    ai: {model: anthropic/claude-haiku-4-5, fallbacks: [«google/gemini-2.5-pro»]}
  judges/c.yaml: |
    name: c
    instructions: Was it short?
    llm: {provider: anthropic, model: claude-haiku-4-5}
expect:
  - { is: error policy.provider, says: 'does not allow the provider "openai"' }
  - { is: error policy.provider, says: '"xai"' }
  - { is: error policy.provider, says: '"openai"' }
  - { is: error policy.provider, says: '"google"' }
---
name: a provider's other name, and a gateway that leads to it
options: { policy: { providers: { deny: [google] } } }
append:
  agents/agent.yaml: |2
      fallbacks: [«gemini/gemini-2.5-pro», «openrouter/google/gemini-2.5-pro», openrouter/openai/gpt-5]
expect:
  - error policy.provider
  - { is: error policy.provider, says: through "openrouter" }
---
name: a gateway's own fallbacks
options: { policy: { models: { deny: ["openai/gpt-4*"] } } }
files:
  agents/agent.yaml: |
    name: agent
    ai:
      model: vercel-ai-gateway/openai/gpt-5
      fallbacks: [«openai/GPT-4o»]
      providers: {vercel_ai_gateway: {routing: {models: [«openai/gpt-4.1»]}}}
expect: [error policy.model, error policy.model]
---
name: an inherited model, in another edition
base: "0.13"
options: { policy: { models: { allow: ["anthropic/*"] } } }
files:
  agents/b.yaml: |
    name: b
    from: agent
    model: {name: «openai/gpt-5»}
  agents/c.yaml: |
    name: c
    from: b
expect: [error policy.model]
---
name: a judge's own endpoint
options: { policy: { providers: { deny: [xai] } } }
files:
  judges/a.yaml: |
    name: a
    instructions: Was it polite?
    llm:
      model: gpt-5
      local: {base_url: «https://example.com/v1», api_key_env: JUDGE_KEY}
expect: [error policy.undecidable]
---
name: a judge's own endpoint, where the policy allows one
options: { policy: { providers: { allow: [anthropic, openai, local] } } }
files:
  judges/a.yaml: |
    name: a
    instructions: Was it polite?
    llm:
      model: gpt-5
      local: {base_url: https://example.com/v1, api_key_env: JUDGE_KEY}
expect: []
---
name: a provider that an extension registers
options: { policy: { providers: { allow: [anthropic] }, extensions: allowed } }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["own.ts"]}}
  own.ts: |
    export default function (pi) { pi.registerProvider(«"acme"», {}); }
expect: [error policy.provider]
---
name: a recipe with two meanings
base: none
options: { policy: { providers: { allow: [anthropic] }, rules: { edition.ambiguous: "off" } } }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", «"pi"»: {"agents": ["agents/*.yaml"]}}
  agents/base.yaml: |
    name: base
    description: Answers.
    model: {name: anthropic/claude-sonnet-4-6, thinking_level: low}
    tools: [read]
    system_instructions: {content: Never promise a refund.}
  agents/agent.yaml: |
    name: agent
    from: base
    system_instructions: {content: Be brief.}
expect: [error policy.undecidable]
---
name: a maker's models, however a gateway spells them
options: { policy: { providers: { deny: [google, anthropic] } } }
files:
  agents/agent.yaml: |
    name: agent
    ai:
      model: «openrouter/~google/gemini-pro-latest»
      fallbacks:
        - «amazon-bedrock/us.anthropic.claude-sonnet-4-6»
        - «github-copilot/claude-sonnet-4.6»
        - «google-vertex/gemini-2.5-pro»
        - amazon-bedrock/us.amazon.nova-pro-v1:0
expect:
  - { is: error policy.provider, says: '"google", through "openrouter"' }
  - { is: error policy.provider, says: '"anthropic", through "amazon-bedrock"' }
  - error policy.provider
  - error policy.provider
---
name: a router may lead to a denied maker, unless the policy trusts it by name
options: { policy: { providers: { deny: [google] }, models: { allow: ["*", openrouter/openrouter/free] } } }
append:
  agents/agent.yaml: |2
      fallbacks: [«openrouter/auto», openrouter/openrouter/free]
expect:
  - { is: error policy.undecidable, says: any maker's model }
---
name: a model that Pi lets another answer for
options: { policy: { models: { allow: [anthropic/claude-fable-5] } } }
files:
  agents/agent.yaml: |
    name: agent
    ai: {model: «anthropic/claude-fable-5»}
expect:
  - { is: error policy.model, says: in place of "anthropic/claude-fable-5" }
---
name: a gateway that is asked to pass requests to a denied provider
options: { policy: { providers: { deny: [groq] } } }
files:
  agents/agent.yaml: |
    name: agent
    ai:
      model: openrouter/openai/gpt-oss-120b
      providers: {openrouter: {routing: {order: [cerebras, «groq»]}}}
expect: [error policy.provider]

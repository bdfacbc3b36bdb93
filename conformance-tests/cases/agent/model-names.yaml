name: a provider that Pi has renamed, said once for all its agents
files:
  agents/agent.yaml: |
    name: agent
    ai: {model: «azure-openai-responses/gpt-5.4»}
  agents/second.yaml: |
    name: second
    ai: {model: azure-openai-responses/gpt-5.4}
expect:
  - { is: warning agent.model.provider_release, says: 'write "azure"', related: [agents/second.yaml] }
---
name: a provider that only the newer Pi has
files:
  agents/agent.yaml: |
    name: agent
    ai: {model: «azure/gpt-5.4»}
expect:
  - { is: warning agent.model.provider_release, says: Pi 0.86 has no provider }
---
name: a near miss of a seldom used provider
files:
  agents/agent.yaml: |
    name: agent
    ai: {model: «cloudflare-worker-ai/llama»}
expect:
  - { is: warning agent.model.provider_misspelt, says: cloudflare-workers-ai/llama }
---
name: a provider of Pi that is close to another one
files:
  agents/agent.yaml: |
    name: agent
    ai: {model: qwen-token-plan-cn/qwen}
expect: []
---
name: an invisible character in a model's name
files:
  agents/agent.yaml: "name: agent\nai:\n  model: «openai/gpt-5\u200B»\n"
expect:
  - { is: warning agent.model.invisible_character, says: U+200B, fix: unsafe }
fixed:
  agents/agent.yaml: "name: agent\nai:\n  model: openai/gpt-5\n"
---
name: a NUL in a model's name
files:
  agents/agent.yaml: "name: agent\nai:\n  model: «\"openai/gpt\\0-5\"»\n"
expect:
  - { is: warning agent.model.invisible_character, says: U+0000, fix: unsafe }
fixed:
  agents/agent.yaml: "name: agent\nai:\n  model: \"openai/gpt-5\"\n"

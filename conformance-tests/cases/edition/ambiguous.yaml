name: an heir's instructions replace its base's in one edition, and follow them in the other
base: "0.13"
options: { edition: auto }
files:
  agents/base.yaml: |
    name: base
    description: Answers customers.
    model: {name: openai/gpt-5, thinking_level: low, temperature: 0.2}
    tools: [read]
    system_instructions: {content: Never promise a refund.}
  agents/agent.yaml: |
    name: agent
    from: base
    «system_instructions»: {content: Be kind.}
expect:
  - is: warning edition.ambiguous
    says: ['is "Be kind." in 0.13, and "Never promise a refund.\n\nBe kind." in 0.27', '{"edition": "0.27"}']
    fix: none
---
name: all differences share the one warning
base: "0.13"
options: { edition: auto }
files:
  agents/base.yaml: |
    name: base
    description: Answers customers.
    model: {name: openai/gpt-5, thinking_level: low, temperature: 0.2}
    tools: [read]
    system_instructions: {content: Never promise a refund.}
  agents/agent.yaml: |
    name: agent
    from: base
    model: {name: «openai/gpt-5-mini»}
    system_instructions: {content: Be kind.}
expect:
  - is: warning edition.ambiguous
    says: modelConfig.thinkingLevel is "low" in 0.13, and not set in 0.27
    related: [agents/agent.yaml, agents/agent.yaml]
---
name: an heir that restates and replaces means the same in both
base: "0.13"
options: { edition: auto }
files:
  agents/base.yaml: |
    name: base
    description: Answers customers.
    model: {name: openai/gpt-5, thinking_level: low, temperature: 0.2}
    tools: [read]
    system_instructions: {content: Never promise a refund.}
  agents/agent.yaml: |
    name: agent
    from: base
    model: {name: openai/gpt-5-mini, thinking_level: low, temperature: 0.2}
    system_instructions: {mode: replace, content: Be kind.}
expect: []
---
name: the caller has chosen
base: "0.13"
options: { edition: "0.13" }
files:
  agents/base.yaml: |
    name: base
    description: Answers customers.
    model: {name: openai/gpt-5, thinking_level: low, temperature: 0.2}
    tools: [read]
    system_instructions: {content: Never promise a refund.}
  agents/agent.yaml: |
    name: agent
    from: base
    system_instructions: {content: Be kind.}
expect: []
---
name: syntax that 0.27 refuses leaves one reading
base: "0.13"
options: { edition: auto }
files:
  agents/base.yaml: |
    name: base
    description: Answers customers.
    model: {name: openai/gpt-5, thinking_level: low, temperature: 0.2}
    tools: [read]
    system_instructions: {content: Never promise a refund.}
  agents/agent.yaml: |
    name: agent
    from: base
    «system_instructions»: {content: Be kind.}
    «extensions»: {include: []}
expect:
  - warning edition.outdated
  - warning edition.outdated
---
name: an empty list of prompts
base: "0.13"
options: { edition: auto }
files:
  agents/base.yaml: |
    name: base
    description: Answers customers.
    model: {name: openai/gpt-5, thinking_level: low, temperature: 0.2}
    tools: [read]
    system_instructions: {content: Never promise a refund.}
  agents/agent.yaml: |
    name: agent
    from: base
  package.json: '{"name": "demo", "description": "A demo.", "pi": {"prompts": «[]»}}'
  prompts/brief.md: "Write a brief.\n"
expect:
  - { is: warning edition.ambiguous, says: loads the folder "prompts" in 0.13 }

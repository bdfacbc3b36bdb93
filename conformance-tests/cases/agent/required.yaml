name: an agent with no model
files:
  agents/agent.yaml: |
    «name: agent»
expect:
  - error agent.model.name_missing
---
name: an ai block with no model
files:
  agents/agent.yaml: |
    name: agent
    ai: «{thinking_level: low}»
expect:
  - { is: error agent.model.name_missing, says: '"ai" has no "model"' }
---
name: a base needs a model too
files:
  agents/agent.yaml: |
    name: agent
    from: base
    ai: {model: openai/gpt-5}
  agents/base.yaml: |
    «name: base»
expect:
  - error agent.model.name_missing
---
name: no model name under 0.13
base: "0.13"
files:
  agents/agent.yaml: |
    name: agent
    description: Answers.
    model: «{thinking_level: low}»
    tools: []
    system_instructions: {content: Be brief.}
expect:
  - error agent.model.name_missing
---
name: no thinking level under 0.13
base: "0.13"
files:
  agents/agent.yaml: |
    name: agent
    description: Answers.
    model: «{name: openai/gpt-5}»
    tools: []
    system_instructions: {content: Be brief.}
expect:
  - error agent.model.thinkingLevel_missing
---
name: no tools under 0.13
base: "0.13"
files:
  agents/agent.yaml: |
    «name: agent»
    description: Answers.
    model: {name: openai/gpt-5, thinking_level: low}
    system_instructions: {content: Be brief.}
expect:
  - error agent.tools_missing
---
name: no instructions under 0.13
base: "0.13"
files:
  agents/agent.yaml: |
    «name: agent»
    description: Answers.
    model: {name: openai/gpt-5, thinking_level: low}
    tools: []
expect:
  - error agent.systemInstructions_missing
---
name: no description under 0.13
base: "0.13"
files:
  agents/agent.yaml: |
    «name: agent»
    model: {name: openai/gpt-5, thinking_level: low}
    tools: []
    system_instructions: {content: Be brief.}
expect:
  - warning agent.description_missing
---
name: an heir has what 0.13 demands through its base
base: "0.13"
files:
  agents/helper.yaml: |
    name: helper
    from: agent
expect: []
---
name: the old spellings meet the demands of 0.13
base: "0.13"
files:
  agents/agent.yaml: |
    name: agent
    description: Answers.
    model: {name: openai/gpt-5, reasoning_effort: low}
    tools: []
    prompt: Be brief.
  agents/other.yaml: |
    name: other
    description: Helps.
    model: {name: openai/gpt-5, thinkingLevel: low}
    tools: []
    systemInstructions: {content: Help.}
expect: []
---
name: a blank prompt under 0.13
base: "0.13"
files:
  agents/helper.yaml: |
    name: helper
    from: agent
    prompt: «""»
expect:
  - error agent.prompt_invalid

name: a model that is not indented under ai
files:
  agents/agent.yaml: |
    name: agent
    «ai»:
    model: openai/gpt-5
    thinking_level: low
expect:
  - { is: error agent.ai_invalid, says: not indented, fix: none }
---
name: tools indented under ai
append:
  agents/agent.yaml: "  «tools»: [read]\n"
expect:
  - { is: error agent.ai_key_unknown, says: it belongs beside "ai" }
---
name: content beside the instructions is not also missing from them
append:
  agents/agent.yaml: |
    system_instructions:
      mode: append
    «content»: Be brief.
expect:
  - { is: error agent.key_unknown, says: it belongs under "system_instructions" }
---
name: a block of instructions under another name
append:
  agents/agent.yaml: |
    «instructions»: | # the prompt
      Be brief.

      Cite sources.
expect:
  - { is: error agent.key_unknown, fix: unsafe }
fixed:
  agents/agent.yaml: |
    name: agent
    ai:
      model: anthropic/claude-sonnet-4-6
    system_instructions:
      content: | # the prompt
        Be brief.

        Cite sources.

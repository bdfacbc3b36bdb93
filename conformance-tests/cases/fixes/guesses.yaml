name: a lost line break before a list is not quoted unseen
append: { agents/agent.yaml: "description: Read-only reviewer tools«:» [read]\n" }
expect:
  - { is: error agent.yaml_malformed, fix: unsafe }
---
name: a lost line break before a known key
append: { agents/agent.yaml: "description: Reviews the codetools«:» read\n" }
expect:
  - { is: error agent.yaml_malformed, fix: unsafe }
---
name: a lost line break after a colon of prose
append: { agents/agent.yaml: "description: Use when«:» reviewing from: base\n" }
expect:
  - { is: error agent.yaml_malformed, fix: unsafe }
---
name: backticks around a name
append: { agents/agent.yaml: "tools: [«`»read`]\n" }
expect:
  - { is: error agent.yaml_malformed, fix: unsafe }
---
name: a number that may be in thousands
files: { agents/agent.yaml: "name: agent\nmodel: {name: openai/gpt-5, max_tokens: «\"4.000\"»}\n" }
expect:
  - { is: error agent.model.max_tokens_invalid, fix: unsafe }
---
name: a number with its thousands marked
files: { agents/agent.yaml: "name: agent\nmodel: {name: openai/gpt-5, max_tokens: «4_000»}\n" }
expect:
  - { is: error agent.model.max_tokens_invalid, says: "4000", fix: safe }
---
name: None for a list
append: { agents/agent.yaml: "tools: «None»\n" }
expect:
  - { is: error agent.tools_invalid, says: "write []", fix: unsafe }
---
name: a star for a list
append: { agents/agent.yaml: "tools: «\"*\"»\n" }
expect:
  - { is: error agent.tools_invalid, fix: unsafe }
---
name: a list in quotes
append: { agents/agent.yaml: "tools: «\"[read,bash]\"»\n" }
expect:
  - { is: error agent.tools_invalid, says: "write [read, bash]", fix: unsafe }
---
name: names between semicolons
append: { agents/agent.yaml: "tools: «read;bash»\n" }
expect:
  - { is: error agent.tools_invalid, fix: none }
---
name: the tab fix leaves a Makefile in a prompt alone
files:
  agents/agent.yaml: "name: agent\nai:\n«\t»model: openai/gpt-5\nsystem_instructions:\n  content: |\n    all:\n    \tcc a.c\n"
expect:
  - { is: error agent.yaml_malformed, fix: unsafe }
fixed:
  agents/agent.yaml: "name: agent\nai:\n  model: openai/gpt-5\nsystem_instructions:\n  content: |\n    all:\n    \tcc a.c\n"
---
name: of a prompt that is indented with tabs, only the margin changes
append:
  agents/agent.yaml: "system_instructions:\n«\t»content: |\n\t\tall:\n\t\t\tcc a.c\n\tmode: append\n"
expect:
  - { is: error agent.yaml_malformed, fix: unsafe }
---
name: a tab that may be a prompt's text has no fix
append:
  agents/agent.yaml: "system_instructions:\n  content: |\n    all:\n«\t»cc a.c\n"
expect:
  - { is: error agent.yaml_malformed, fix: none }
---
name: none for the tools of a preset
files:
  .pi/brl-subagent/presets/reader.md: "---\nname: reader\ntools: «none»\n---\n"
expect:
  - { is: warning brl.restriction_lost, fix: unsafe }

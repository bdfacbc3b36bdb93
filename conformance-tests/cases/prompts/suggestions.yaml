name: a sound suggestion of ten words, and a prompt that is none
files:
  prompts/brief.md: |
    ---
    suggest: [agent]
    description: one two three four five six seven eight nine ten
    ---
    Brief {{ member.name }} of {{org.name}} on {{today}}.
  prompts/plain.md: "---\nsuggest: false\n---\nKeep {{anything}}.\n"
expect: []
---
name: a suggestion that is a word
files:
  prompts/brief.md: "---\nsuggest: «yes»\n---\n"
expect: [warning prompts.suggest_invalid]
---
name: a suggestion for an agent that does not exist
files:
  prompts/brief.md: "---\nsuggest: [«agnet»]\ndescription: Write a brief\n---\n"
expect:
  - { is: warning prompts.suggest_agent_unknown, says: did you mean "agent"? }
---
name: a suggestion with no description
files:
  prompts/brief.md: "---\n«suggest: true»\n---\n"
expect: [warning prompts.description_missing]
---
name: a suggestion described in eleven words
files:
  prompts/brief.md: "---\nsuggest: true\ndescription: «one two three four five six seven eight nine ten eleven»\n---\n"
expect: [warning prompts.description_long]
---
name: a placeholder that hosts do not know
files:
  prompts/brief.md: "---\nsuggest: true\ndescription: Write a brief\n---\nGreet «{{member.nmae}}».\n"
expect:
  - { is: warning prompts.placeholder_unknown, fix: unsafe }

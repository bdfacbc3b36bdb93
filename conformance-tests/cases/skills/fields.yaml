name: what other clients put in a skill stays clean
append: { agents/agent.yaml: "tools: [read]\nskills: [note-taking, windows]\n" }
files:
  skills/README.md: "# Skills\n"
  skills/notes/agents/openai.yaml: "interface: {display_name: Notes}\n"
  skills/notes/SKILL.md: |
    ---
    name: note-taking
    description: Takes <b>notes</b> in **Markdown**, 日本語 too. # an evident comment
    argument-hint: [file]
    allowed-tools: [Read, Grep]
    metadata: {owner: {team: docs}}
    disable-model-invocation: false
    ---
  skills/crlf/SKILL.md: "---\r\nname: windows\r\ndescription: Saved on Windows.\r\n---\r\n"
expect: []
---
name: a description cut short by a hash
files:
  skills/notes/SKILL.md: |
    ---
    description: Posts to «#releases every day.»
    ---
expect:
  - { is: warning yaml.text_truncated, says: '"Posts to"' }
---
name: a quoted true does not hide a skill
files:
  skills/notes/SKILL.md: |
    ---
    description: Takes notes.
    disable-model-invocation: «"true"»
    ---
expect:
  - { is: warning skill.invocation_flag_ignored, fix: safe }
---
name: descriptions of 1024 and 1025 characters
files:
  skills/a/SKILL.md: |
    ---
    description: word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word wor.
    ---
  skills/b/SKILL.md: |
    ---
    description: «word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word.»
    ---
expect: [warning skill.description_long]

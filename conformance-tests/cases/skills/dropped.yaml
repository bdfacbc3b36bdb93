name: a colon in the description of a selected skill
append: { agents/agent.yaml: "tools: [read]\nskills: [notes]\n" }
files:
  skills/notes/SKILL.md: |
    ---
    name: notes
    description: Use when«:» writing notes
    ---
expect:
  - { is: error skill.yaml_malformed, fix: safe }
fixed:
  skills/notes/SKILL.md: |
    ---
    name: notes
    description: "Use when: writing notes"
    ---
---
name: the same fault in a skill that no agent selects
files:
  skills/notes/SKILL.md: |
    ---
    description: Use when«:» writing notes
    ---
expect: [warning skill.yaml_malformed]
---
name: a broken skill that is selected by a name other than its folder's is not also missing
append: { agents/agent.yaml: "tools: [read]\nskills: [note-taking]\n" }
files:
  skills/notes/SKILL.md: |
    ---
    name: note-taking
    description: Use when«:» writing notes
    ---
expect: [error skill.yaml_malformed]
---
name: a selected skill with no front matter
append: { agents/agent.yaml: "tools: [read]\nskills: [notes]\n" }
files:
  skills/notes/SKILL.md: |
    «# Notes»
expect: [error skill.front_matter_missing]
---
name: a blank line before the front matter
files:
  skills/notes/SKILL.md: "«»\n---\ndescription: Takes notes.\n---\n"
expect:
  - { is: warning skill.front_matter_missing, fix: safe }
---
name: front matter that is never closed
files:
  skills/notes/SKILL.md: |
    «---»
    description: Takes notes.
expect:
  - { is: warning skill.front_matter_missing, says: never closed }
---
name: a selected skill with no description
append: { agents/agent.yaml: "tools: [read]\nskills: [notes]\n" }
files:
  skills/notes/SKILL.md: |
    ---
    «name: notes»
    ---
expect: [error skill.description_missing]
---
name: descriptions that are blank, misspelt, a number or in brackets
files:
  skills/a/SKILL.md: "---\ndescription: «' '»\n---\n"
  skills/b/SKILL.md: "---\n«Description»: Takes notes.\n---\n"
  skills/c/SKILL.md: "---\ndescription: «42»\n---\n"
  skills/d/SKILL.md: "---\ndescription: «[to be written]»\n---\n"
  skills/e/SKILL.md: "«---»\n---\n"
expect:
  - warning skill.description_missing
  - { is: warning skill.description_missing, says: did you mean }
  - { is: warning skill.description_missing, fix: safe }
  - { is: warning skill.description_missing, says: not text }
  - warning skill.description_missing
---
name: a skill whose text is not supplied may have any name
append: { agents/agent.yaml: "tools: [read]\nskills: [note-taking]\n" }
files:
  skills/notes/SKILL.md: { content: null }
expect:
  - warning file.not_checked in skills/notes/SKILL.md

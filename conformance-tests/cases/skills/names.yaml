name: a byte-order mark hides the name that an agent selects
append: { agents/agent.yaml: "tools: [read]\nskills: [note-taking]\n" }
files:
  skills/notes/SKILL.md: "«\ufeff»---\nname: note-taking\ndescription: Takes notes.\n---\n"
expect:
  - { is: error skill.byte_order_mark, says: byte-order mark, fix: safe }
---
name: a byte-order mark in a skill that is named like its folder
append: { agents/agent.yaml: "tools: [read]\nskills: [notes]\n" }
files:
  skills/notes/SKILL.md: "«\ufeff»---\nname: notes\ndescription: Takes notes.\n---\n"
expect: [warning skill.byte_order_mark]
---
name: a space after the dashes hides the name
append: { agents/agent.yaml: "tools: [read]\nskills: [note-taking]\n" }
files:
  skills/notes/SKILL.md: "---\nname: note-taking\ndescription: Takes notes.\n«--- »\n"
expect:
  - { is: error skill.name_unread, fix: safe }
---
name: a name with a colon
files:
  skills/plan/SKILL.md: |
    ---
    name: «team:plan»
    description: Plans the week.
    ---
expect:
  - { is: warning skill.name_invalid, says: team-plan }
---
name: names of 64 and 65 characters, a number, and a folder's name in capitals
files:
  skills/Notes/SKILL.md: "---\ndescription: D.\n---\n"
  skills/a/SKILL.md: "---\nname: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\ndescription: D.\n---\n"
  skills/b/SKILL.md: "---\nname: «aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa»\ndescription: D.\n---\n"
  skills/c/SKILL.md: "---\nname: «123»\ndescription: D.\n---\n"
expect:
  - warning skill.name_invalid in skills/Notes/SKILL.md
  - warning skill.name_invalid
  - warning skill.name_invalid
---
name: two skills of one name that no agent selects
files:
  skills/a/SKILL.md: "---\nname: notes\ndescription: Takes notes.\n---\n"
  skills/b/SKILL.md: "---\nname: «notes»\ndescription: Takes notes too.\n---\n"
expect:
  - { is: warning skill.name_duplicate, related: [skills/a/SKILL.md] }
---
name: two skills of one name that an agent selects
append: { agents/agent.yaml: "tools: [read]\nskills: [«notes»]\n" }
files:
  skills/a/SKILL.md: "---\nname: notes\ndescription: Takes notes.\n---\n"
  skills/b/SKILL.md: "---\nname: notes\ndescription: Takes notes too.\n---\n"
expect:
  - { is: error agent.skill_ambiguous, related: [skills/a/SKILL.md, skills/b/SKILL.md] }

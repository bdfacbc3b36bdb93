name: a link out of the recipe among a selected skill's files
append: { agents/agent.yaml: "tools: [read]\nskills: [notes]\n" }
files:
  skills/notes/SKILL.md: "---\ndescription: Takes notes.\n---\n"
  skills/notes/reference.md: { symlink: ../../../outside.txt }
expect: [warning package.symlink_escapes in skills/notes/reference.md]
---
name: UTF-16 with no byte-order mark
files:
  agents/agent.yaml: "n\0a\0m\0e\0:\0 \0a\0"
expect:
  - { is: error agent.unreadable in agents/agent.yaml, says: UTF-8 }

name: near misses of the keys that Pi reads
files:
  skills/notes/SKILL.md: |
    ---
    «Name»: notes
    description: Writes notes.
    «disable_model_invocation»: true
    ---
expect:
  - { is: warning skill.key_misspelt, says: '"name"', fix: unsafe }
  - { is: warning skill.key_misspelt, says: '"disable-model-invocation"', fix: unsafe }
---
name: keys that Pi does not read may be anything
files:
  skills/notes/SKILL.md: |
    ---
    name: notes
    names: [a]
    description: Writes notes.
    licence: MIT
    allowed_tools: read
    metadata: 3
    recipe: pancakes
    version: 2
    ---
expect: []
---
name: a key indented under the description is not quoted into it unseen
files:
  skills/notes/SKILL.md: |
    ---
    name: notes
    description:
      «disable-model-invocation: true»
    ---
expect:
  - { is: warning skill.description_missing, fix: unsafe }
---
name: Pi takes a lone carriage return for a line break
base: none
options: { kind: pi-package }
files:
  skills/notes/SKILL.md: "---\rname: notes\rdescription: >\r  Writes\r  notes.\r---\rBody.\r"
expect: []
---
name: a fault among lone carriage returns has its place in the one line
base: none
options: { kind: pi-package }
files:
  skills/notes/SKILL.md: "---\rname: notes\rdescription: Writes notes.\r«name»: again\r---\r"
expect:
  - error skill.yaml_malformed
---
name: a recipe's host does not read a name among lone carriage returns
append:
  agents/agent.yaml: |
    tools: [read]
    skills: [notes]
files:
  skills/folder/SKILL.md: "«---»\rname: notes\rdescription: Writes notes.\r---\r"
expect:
  - { is: error skill.name_unread, says: "carriage return" }

# Readers decode as hosts do, so a byte that is not UTF-8 arrives as U+FFFD.
name: a stray byte in comments
files:
  package.json: '{"name": "demo", "pi": {"extensions": ["a.ts"]}}'
  a.ts: "// \uFFFD 2024\nexport default () => (text) => text.includes('\uFFFD');\n"
append:
  agents/agent.yaml: "# caf\uFFFD\n"
expect: []
---
name: a stray byte in a value, a prompt and a string
files:
  package.json: '{"name": "demo", "pi": {"extensions": ["a.ts"]}}'
  SYSTEM.md: "Caf«\uFFFD» and th\uFFFD.\n"
  a.ts: "export default () => 'caf«\uFFFD»';\n"
append:
  agents/agent.yaml: "# \uFFFD\ndescription: caf«\uFFFD»\n"
expect:
  - { is: warning file.text_damaged, says: not UTF-8 }
  - warning file.text_damaged
  - warning file.text_damaged
---
name: a file with a stray byte is checked, and never rewritten
append:
  agents/agent.yaml: "# caf\uFFFD\n«tols»: [read]\n"
expect:
  - { is: error agent.key_unknown, says: saved as UTF-8, fix: none }
fixed: {}
---
name: a skill in UTF-16
files:
  skills/notes/SKILL.md: "\uFFFD\uFFFD-\0-\0-\0\n\0"
expect:
  - { is: error file.unreadable in skills/notes/SKILL.md, says: UTF-16 }
---
name: a needed file that a reader could not decode
files:
  SYSTEM.md: { unreadable: encoding }
expect: [error file.unreadable in SYSTEM.md]

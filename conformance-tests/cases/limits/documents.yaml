name: a prompt that is too large to read
files:
  prompts/brief.md: { unreadable: size }
expect: [error limit.file_size in prompts/brief.md]
---
name: a large file that no rule needs
files:
  data/table.csv: { unreadable: size }
expect: []
---
name: JSON nested 128 deep
files:
  package.json: '{"name": "demo", "pi": {}, "x": ⟦127×[⟧⟦127×]⟧}'
expect: []
---
name: JSON nested 129 deep
files:
  package.json: '{"name": "demo", "pi": {}, "x": ⟦127×[⟧«[»]⟦127×]⟧}'
expect: [error limit.nesting]
---
name: more than 500,000 values in one document
files:
  package.json: '{"name": "demo", "pi": {}, "x": [⟦499996×1,⟧«1»]}'
expect: [error limit.values]
---
name: documents with millions of values together
files:
  .introspection/d{1..10}.yaml: "x: [⟦490000×1,⟧]"
expect: [error limit.total_size in .]
---
name: more than 10,000 diagnostics
append:
  agents/agent.yaml: "⟦10000×«x{n}»: 1\n⟧unlisted: 1\n"
expect:
  - error limit.diagnostics in .
  - { is: error agent.key_unknown, times: 10000 }

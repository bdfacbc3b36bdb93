name: a sound preset
files:
  .pi/brl-subagent/presets/reader.md: |
    ---
    name: "reader"
    description: Reads issue #12: no YAML, so this is fine
    # model: provider/id
    thinkingLevel: high
    inheritSystemPrompt: false
    tools:
      - read
      - grep
    ---
    Only read.
  presets/elsewhere.md: Not a preset, outside the package named brl-subagent.
expect: []
---
name: a tools list in brackets restricts nothing
files:
  .pi/brl-subagent/presets/reader.md: |
    ---
    name: reader
    tools: «[read, grep]»
    ---
expect:
  - { is: warning brl.restriction_lost, fix: safe }
fixed:
  .pi/brl-subagent/presets/reader.md: |
    ---
    name: reader
    tools:
      - read
      - grep
    ---
---
name: items that are unindented, after a comment, quoted, or under a misspelt key
files:
  .pi/brl-subagent/presets/a.md: "---\nname: a\ntools:\n«- read»\n- grep\n---\n"
  .pi/brl-subagent/presets/b.md: "---\nname: b\nexcludeTools:\n  - edit\n  # and\n  «- bash»\n---\n"
  .pi/brl-subagent/presets/c.md: "---\nname: c\nexcludeTools:\n  - «'bash'»\n  - «edit # too»\n---\n"
  .pi/brl-subagent/presets/d.md: "---\nname: d\n«exclude_tools»:\n  - bash\n---\n"
expect:
  - { is: warning brl.restriction_lost, says: not indented }
  - { is: warning brl.restriction_lost, says: comment }
  - { is: warning brl.restriction_lost, fix: safe }
  - { is: warning brl.restriction_lost, fix: none }
  - { is: warning brl.restriction_lost, says: did you mean "excludeTools"? }
---
name: a thinking level that brl-subagent lacks
files:
  .pi/brl-subagent/presets/reader.md: "---\nname: reader\nthinkingLevel: «max»\n---\n"
expect: [warning brl.file_skipped]
---
name: CRLF, a byte-order mark, no final line break, no name, a capital True
files:
  .pi/brl-subagent/presets/a.md: "«---»\r\nname: a\r\n---\r\n"
  .pi/brl-subagent/presets/b.md: "«\ufeff»---\nname: b\n---\n"
  .pi/brl-subagent/presets/c.md: "---\nname: c\n«---»"
  .pi/brl-subagent/presets/d.md: "«---»\ndescription: d\n---\n"
  .pi/brl-subagent/presets/e.md: "---\nname: e\nnoBuiltinTools: «True»\n---\n"
expect:
  - { is: warning brl.file_skipped, says: CRLF }
  - { is: warning brl.file_skipped, says: byte-order mark }
  - { is: warning brl.file_skipped, says: line break }
  - { is: warning brl.file_skipped, says: name }
  - { is: warning brl.file_skipped, fix: safe }
---
name: a block scalar, a trailing comment and a repeated key
files:
  .pi/brl-subagent/presets/reader.md: |
    ---
    name: reader
    description: «>»
      Only reads.
    model: a/b
    «model»: openai/gpt-5 «# cheap»
    ---
expect: [warning brl.value_misread, warning brl.value_misread, warning brl.value_misread]
---
name: two presets of one name
files:
  .pi/brl-subagent/presets/a.md: "---\nname: reader\n---\n"
  .pi/brl-subagent/presets/b.md: "---\nname: «reader»\n---\n"
expect: [warning brl.name_duplicate]

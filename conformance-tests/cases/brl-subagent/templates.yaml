name: a sound template
files:
  .pi/brl-subagent/presets/editor.md: "---\nname: editor\ntools:\n  - edit\n---\n"
  .pi/brl-subagent/templates/a.md: "---\nname: a\npreset: editor\noutputFile: out/${topic}.md\ntimeout: 60000\n---\nOn ${topic}, for $5.\n"
  .pi/brl-subagent/templates/b.md: "---\nname: b\npreset: debugger\n---\nDebug it.\n"
expect: []
---
name: a slot with a hyphen
files:
  .pi/brl-subagent/templates/review.md: "---\nname: review\n---\nReview «${file-name}».\n"
expect:
  - { is: warning brl.slot_malformed, fix: unsafe }
---
name: slots that are empty, have a default or are not closed
files:
  .pi/brl-subagent/templates/review.md: "---\nname: review\n---\n«${}» «${depth:-2}» «${»file\n"
expect: [warning brl.slot_malformed, warning brl.slot_malformed, warning brl.slot_malformed]
---
name: a misspelt preset
files:
  .pi/brl-subagent/templates/review.md: "---\nname: review\npreset: «code-reveiwer»\n---\nReview it.\n"
expect:
  - { is: warning brl.preset_unknown, says: did you mean "code-reviewer"? }
---
name: an output file under a preset that cannot write
files:
  .pi/brl-subagent/presets/reader.md: "---\nname: reader\ntools:\n  - read\n---\n"
  .pi/brl-subagent/templates/review.md: "---\nname: review\npreset: reader\noutputFile: «review.md»\n---\nReview it.\n"
expect:
  - { is: warning brl.output_unwritable, related: [.pi/brl-subagent/presets/reader.md] }
---
name: a template with tools in brackets, no task, a time-out in words or an output outside
files:
  .pi/brl-subagent/templates/a.md: "---\nname: a\ntools: «[read]»\n---\nRead.\n"
  .pi/brl-subagent/templates/b.md: "---\nname: b\n«---»\n"
  .pi/brl-subagent/templates/c.md: "---\nname: c\ntimeout: «5m»\noutputFile: «../out.md»\n---\nWrite.\n"
expect: [warning brl.file_skipped, warning brl.file_skipped, warning brl.file_skipped, warning brl.output_unwritable]
---
name: the extension's own package has its folders at the root
files:
  package.json: '{"name": "brl-subagent", "pi": {}}'
  templates/review.md: "---\nname: review\n---\nReview «${a b}».\n"
expect: [warning brl.slot_malformed]

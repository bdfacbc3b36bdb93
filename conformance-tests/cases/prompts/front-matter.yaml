name: a plain package loses a prompt that does not parse
base: none
options: { kind: pi-package }
files:
  prompts/ask.md: |
    ---
    description: Run the cycle«:» gather, sort
    ---
    Run it.
expect:
  - error prompts.yaml_malformed
---
name: near misses of a prompt's keys
files:
  prompts/ask.md: |
    ---
    «descripton»: Asks.
    «argumentHint»: "<x>"
    suggest: true
    model: any
    ---
    Reply to $1
expect:
  - { is: warning prompts.key_misspelt, says: '"description"', fix: unsafe }
  - { is: warning prompts.key_misspelt, says: '"argument-hint"', fix: unsafe }
---
name: a description that is not text
files:
  prompts/ask.md: |
    ---
    description: «2024»
    ---
    Sum up.
expect:
  - warning prompts.front_matter_unread
---
name: a hint with no placeholder
files:
  prompts/ask.md: |
    ---
    argument-hint: «"<question>"»
    ---
    Answer {{args}} from $HOME.
expect:
  - { is: warning prompts.arguments_dropped, says: "$ARGUMENTS" }
---
name: each form of placeholder takes a hint's arguments
files:
  prompts/p0.md: |
    ---
    argument-hint: "<x>"
    ---
    Use $2.
  prompts/p1.md: |
    ---
    argument-hint: "<x>"
    ---
    Use $@.
  prompts/p2.md: |
    ---
    argument-hint: "<x>"
    ---
    Use $ARGUMENTS.
  prompts/p3.md: |
    ---
    argument-hint: "<x>"
    ---
    Use ${1:-a}.
  prompts/p4.md: |
    ---
    argument-hint: "<x>"
    ---
    Use ${@:2}.
expect: []
---
name: a faulty placeholder is not also a missing one, and is said once
files:
  prompts/ask.md: |
    ---
    argument-hint: "<x>"
    ---
    Read «${1}», then mend ${1}.
expect:
  - { is: warning prompts.argument_suspect, fix: unsafe, related: [prompts/ask.md] }
fixed:
  prompts/ask.md: "---\nargument-hint: \"<x>\"\n---\nRead $1, then mend $1.\n"
---
name: an unknown placeholder is said once
files:
  prompts/ask.md: |
    ---
    description: Greets.
    suggest: true
    ---
    Hello «{{todya}}», and {{todya}}.
expect:
  - { is: warning prompts.placeholder_unknown, fix: unsafe, related: [prompts/ask.md] }
---
name: commands of Pi's own
base: none
options: { kind: pi-package }
files:
  prompts/bug.md: "File a bug.\n"
  prompts/bugs.md: "List bugs.\n"
  prompts/thinking.md: "Think.\n"
expect:
  - warning prompts.command_unreachable in prompts/bug.md
  - warning prompts.command_unreachable in prompts/thinking.md

name: every form of argument, and no front matter
files:
  prompts/brief.md: |
    Brief $1, $2 and $@ or $ARGUMENTS; ${1:-today}, ${@:2}, ${@:2:3}. Keep ${HOME} and a lone $.
  prompts/rule.md: |
    ---
    A rule at the top is Markdown.
expect: []
---
name: a price in a prompt
files:
  prompts/offer.md: |
    The plan costs «$100».
expect: [warning prompts.argument_suspect]
---
name: cents, argument zero and braces without a default
files:
  prompts/offer.md: |
    It costs «$5».99, prints $0, and names «${1}» or «${ARGUMENTS}».
expect:
  - warning prompts.argument_suspect
  - { is: warning prompts.argument_suspect, says: '"$1"', fix: unsafe }
  - warning prompts.argument_suspect
---
name: a colon in a prompt's description
files:
  prompts/brief.md: |
    ---
    description: Write a brief«:» one account
    ---
expect:
  - { is: warning prompts.yaml_malformed, fix: safe }
---
name: a hint in brackets
files:
  prompts/brief.md: |
    ---
    argument-hint: «[account]»
    ---
expect:
  - { is: warning prompts.front_matter_unread, fix: safe }
---
name: front matter after a byte-order mark, and never closed
files:
  prompts/a.md: "«\ufeff»---\ndescription: A brief\n---\nWrite it.\n"
  prompts/b.md: "«---»\ndescription: A brief\nWrite it.\n"
expect:
  - { is: warning prompts.front_matter_unread, says: byte-order mark }
  - { is: warning prompts.front_matter_unread, says: never closed }
---
name: a prompt named like one of Pi's commands
files:
  prompts/export.md: Export the report.
expect: [warning prompts.command_unreachable in prompts/export.md]
---
name: commands with a space, and twice
files:
  package.json: '{"name": "demo", "pi": {"prompts": ["prompts/**/*.md"]}}'
  prompts/a/brief.md: One.
  prompts/b/brief.md: Two.
  prompts/my brief.md: Three.
expect:
  - { is: warning prompts.command_unreachable in prompts/b/brief.md, related: [prompts/a/brief.md] }
  - warning prompts.command_unreachable in prompts/my brief.md

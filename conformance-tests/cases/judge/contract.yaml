name: the fields that events have
files:
  judges/polite.yaml: |
    name: polite
    instructions: Was it polite?
    ai: {model: openai/gpt-5}
    on:
      - {event: message, match: {role: system, text: part of it, turn: 2, ordinal: "/^1$/", agent: agent, ref: system-1}}
      - {event: tool, match: {status: error, truncated: true, args: {a: 1}, args.a.b: null, result: 3, result.id: x}}
      - {event: feedback, match: {comments: slow, properties.plan: Gold}}
expect: []
---
name: roles that no message has
files:
  judges/polite.yaml: |
    name: polite
    instructions: Was it polite?
    ai: {model: openai/gpt-5}
    on:
      - {event: message, match: {role: «tool»}}
      - {event: message, match: {role: [user, [«toolResult», «developer»]]}}
expect:
  - { is: warning judge.on.never_matches, says: '"event: tool"' }
  - warning judge.on.never_matches
  - warning judge.on.never_matches
---
name: fields that no event has
files:
  judges/polite.yaml: |
    name: polite
    instructions: Was it polite?
    ai: {model: openai/gpt-5}
    on:
      - {event: message, match: {«content»: refund}}
      - {event: tool, match: {«arguments.command»: test}}
      - {event: feedback, match: {«event»: feedback}}
expect:
  - { is: warning judge.on.never_matches, says: did you mean "text"? }
  - { is: warning judge.on.never_matches, says: did you mean "args.command"? }
  - warning judge.on.never_matches
---
name: values that are never converted
files:
  judges/polite.yaml: |
    name: polite
    instructions: Was it polite?
    ai: {model: openai/gpt-5}
    on:
      - {event: message, match: {turn: «"2"», text: «42»}}
      - {event: tool, match: {args: «pytest», truncated: «"true"», status: «failed», result: «[]»}}
expect:
  - warning judge.on.never_matches
  - warning judge.on.never_matches
  - warning judge.on.never_matches
  - warning judge.on.never_matches
  - warning judge.on.never_matches
  - warning judge.on.never_matches
---
name: regex syntax that only Rust has
files:
  judges/polite.yaml: |
    name: polite
    instructions: Was it polite?
    ai: {model: openai/gpt-5}
    on:
      - {event: message, match: {text: [«'/(?P<n>a)/'», «'/(?i)a/'», «'/[[:alpha:]]/'», '/(?<n>[\w-]+)/i']}}
expect:
  - { is: warning judge.on.regex_rust_only, says: "(?<name>" }
  - warning judge.on.regex_rust_only
  - warning judge.on.regex_rust_only

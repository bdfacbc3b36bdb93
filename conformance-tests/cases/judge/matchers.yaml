name: an empty mapping applies always
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    on: {}
expect: []
---
name: an empty list applies always
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    on: []
expect: []
---
name: values that are no regexes, and fields that are not prohibited
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    on:
      - event: tool
        match: {args.path: /usr, args.my_pattern_id: 7, args.environment: test, args: {deep: /(/}}
expect: []
---
name: regexes in Rust's syntax
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    on:
      - event: message
        match:
          text: [«'/(?P<word>\p{Greek}+)\z/imsu'», «'/(?i)a{2,}[[:alpha:]&&[^x]]/'», //]
expect:
  - warning judge.on.regex_rust_only
  - warning judge.on.regex_rust_only
---
name: a matcher with no list around it
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    on: «{event: message}»
expect:
  - { is: error judge.on_invalid, says: list }
---
name: a matcher that is not a mapping
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    on: [«message»]
expect:
  - error judge.on.matcher_invalid
---
name: an unknown key in a matcher
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    on: [{event: message, «role»: user}]
expect:
  - error judge.on.matcher_unknown_field
---
name: an unknown event
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    on: [{event: «tools»}]
expect:
  - { is: error judge.on.event_invalid, says: did you mean "tool"? }
---
name: a matcher with no event
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    on: [«{match: {role: user}}»]
expect:
  - error judge.on.event_invalid
---
name: a match that is not a mapping
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    on: [{event: message, match: «user»}]
expect:
  - error judge.on.match_invalid
---
name: an empty field path
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    on: [{event: message, match: {«""»: user}}]
expect:
  - error judge.on.match_field_invalid
---
name: the environment as a field
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    on: [{event: message, match: {«environment»: production}}]
expect:
  - error judge.on.match_field_prohibited
---
name: the platform's other fields
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    on: [{event: message, match: {«runtime_group»: a, «pattern_id»: b, «meta.pattern_id»: c}}]
expect:
  - error judge.on.match_field_prohibited
  - error judge.on.match_field_prohibited
  - error judge.on.match_field_prohibited
---
name: a group that is not closed
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    on: [{event: message, match: {text: «/(refund/»}}]
expect:
  - error judge.on.regex_invalid
---
name: look-ahead and a back-reference, within a list
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    on: [{event: message, match: {text: [«/a(?=b)/», [«'/(a)\1/'»]]}}]
expect:
  - error judge.on.regex_invalid
  - error judge.on.regex_invalid
---
name: an unknown flag and a repeated one
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    on: [{event: message, match: {text: «/a/g», role: «/a/ii»}}]
expect:
  - error judge.on.regex_invalid
  - error judge.on.regex_invalid
---
name: a path is read as a regex
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    on: [{event: tool, match: {args.path: «/usr/bin»}}]
expect:
  - { is: error judge.on.regex_invalid, says: path }

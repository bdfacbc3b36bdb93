name: regexes past the crate's size limit
files:
  judges/j.yaml: |
    name: j
    instructions: Was it right?
    llm: {model: gpt-5}
    on:
      - {event: message, match: {text: «'/^[\w\s]{1,300}$/'»}}
      - {event: message, match: {text: «'/\p{L}{250}/'»}}
      - {event: message, match: {text: «'/\d{2100}/'»}}
      - {event: message, match: {text: «'/\w{120}a|\d\w{120}/'»}}
      - {event: message, match: {text: «'/[^,]{11000}/'»}}
expect:
  - { is: error judge.on.regex_invalid, says: "too large" }
  - error judge.on.regex_invalid
  - error judge.on.regex_invalid
  - error judge.on.regex_invalid
  - error judge.on.regex_invalid
---
name: regexes within it
files:
  judges/j.yaml: |
    name: j
    instructions: Was it right?
    llm: {model: gpt-5}
    on:
      - {event: message, match: {text: '/^[\w\s]{1,200}$/'}}
      - {event: message, match: {text: '/[A-Za-z0-9_ ]{1,3000}/'}}
      - {event: message, match: {text: '/(\w|\W){1000}/'}}
      - {event: message, match: {text: '/[\s\S]{5000}/'}}
      - {event: message, match: {text: '/\p{Lu}{900}/i'}}
expect: []

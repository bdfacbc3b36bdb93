name: a name of 255 characters
files:
  judges/helpful.yaml: |
    name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
    instructions: Was it right?
    llm: {model: gpt-5}
expect: []
---
name: a name of 256 characters
files:
  judges/helpful.yaml: |
    name: «aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa»
    instructions: Was it right?
    llm: {model: gpt-5}
expect:
  - error judge.name_invalid
---
name: a description of 2000 characters
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    description: |-
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
expect: []
---
name: a description of 2001 characters
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    description: «|»
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
      wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd en😀
expect:
  - error judge.description_invalid

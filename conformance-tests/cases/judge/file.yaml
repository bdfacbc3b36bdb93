name: a judge file whose text was not supplied
files:
  judges/helpful.yaml: { content: null }
expect:
  - error judge.unreadable in judges/helpful.yaml
---
name: a judge that is not YAML
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    «name»: again
expect:
  - error judge.yaml_malformed
---
name: a judge that is not a mapping
files:
  judges/helpful.yaml: |
    «Was it right?»
expect:
  - error judge.invalid
---
name: an unknown key
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    «weight»: 2
expect:
  - error judge.unknown_field
---
name: the obsolete model block
base: "0.13"
files:
  judges/helpful.yaml: |
    judge: helpful
    instructions: Was it right?
    «model»: {name: gpt-5}
expect:
  - { is: error judge.unknown_field, says: '"llm"' }
---
name: a judge with no name
files:
  judges/helpful.yaml: |
    «instructions: Was it right?»
    llm: {model: gpt-5}
expect:
  - error judge.name_missing
---
name: a judge with no name under 0.13
base: "0.13"
files:
  judges/helpful.yaml: |
    «instructions: Was it right?»
    llm: {model: gpt-5}
expect:
  - { is: error judge.name_missing, says: '"judge"' }
---
name: an empty name under 0.13
base: "0.13"
files:
  judges/helpful.yaml: |
    judge: «""»
    instructions: Was it right?
    llm: {model: gpt-5}
expect:
  - error judge.name_invalid
---
name: a name that is not kebab-case
files:
  judges/helpful.yaml: |
    name: «Is Helpful»
    instructions: Was it right?
    llm: {model: gpt-5}
expect:
  - error judge.name_invalid
---
name: the old key for the name still counts
files:
  judges/helpful.yaml: |
    judge: helpful
    instructions: Was it right?
    llm: {model: gpt-5}
expect: []
---
name: both keys for the name
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    «judge»: helpful
expect:
  - error judge.name_conflict
---
name: two judges of one name
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
  judges/other.yml: |
    judge: «helpful»
    instructions: Was it kind?
    llm: {model: gpt-5}
expect:
  - { is: error judge.name_duplicate, related: [judges/helpful.yaml] }
---
name: a description that is not a string
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    description: «[a]»
expect:
  - error judge.description_invalid
---
name: a judge with no instructions
files:
  judges/helpful.yaml: |
    «name: helpful»
    llm: {model: gpt-5}
expect:
  - error judge.instructions_missing
---
name: blank instructions
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: «" "»
    llm: {model: gpt-5}
expect:
  - error judge.instructions_invalid
---
name: a judge with no model at all
files:
  judges/helpful.yaml: |
    «name: helpful»
    instructions: Was it right?
expect:
  - error judge.llm_missing
---
name: nested files are no judges
files:
  judges/calibration/helpful.yaml: |
    not: [a judge
expect: []
resources: { agents: 1, extensions: 0, prompts: 0, skills: 0 }
---
name: a judge's suffix in capitals
files:
  judges/helpful.YAML: |
    name: helpful
expect:
  - warning package.file_ignored in judges/helpful.YAML

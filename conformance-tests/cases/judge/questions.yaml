name: eight questions
files:
  judges/helpful.yaml: |
    name: helpful
    ai: {model: openai/gpt-5}
    questions:
      q1: &question {instructions: "Right?", criteria: {"true": It was., "false": It was not.}}
      q2: *question
      q3: *question
      q4: *question
      q5: *question
      q6: *question
      q7: *question
      q8: *question
expect: []
---
name: nine questions
files:
  judges/helpful.yaml: |
    name: helpful
    ai: {model: openai/gpt-5}
    questions:
      «q1: &question {instructions: "Right?", criteria: {"true": It was., "false": It was not.}}»
      q2: *question
      q3: *question
      q4: *question
      q5: *question
      q6: *question
      q7: *question
      q8: *question
      q9: *question
expect:
  - error judge.questions_invalid
---
name: no questions
files:
  judges/helpful.yaml: |
    name: helpful
    ai: {model: openai/gpt-5}
    questions: «{}»
expect:
  - error judge.questions_invalid
---
name: unquoted criteria, with a threshold and a sample of 1
files:
  judges/helpful.yaml: |
    name: helpful
    ai: {model: openai/gpt-5}
    questions:
      right:
        instructions: Was it right?
        criteria: {true: It was., false: It was not.}
        threshold: 1
    sample: 1
expect: []
---
name: a question's name with a hyphen
files:
  judges/helpful.yaml: |
    name: helpful
    ai: {model: openai/gpt-5}
    questions:
      «is-right»:
        instructions: Was it right?
        criteria: {"true": It was., "false": It was not.}
expect:
  - { is: error judge.question.name_invalid, says: '"is_right"' }
---
name: a question that is not a mapping
files:
  judges/helpful.yaml: |
    name: helpful
    ai: {model: openai/gpt-5}
    questions:
      right: «Was it right?»
expect:
  - error judge.question.invalid
---
name: an unknown key in a question
files:
  judges/helpful.yaml: |
    name: helpful
    ai: {model: openai/gpt-5}
    questions:
      right:
        instructions: Was it right?
        criteria: {"true": It was., "false": It was not.}
        «weight»: 2
expect:
  - error judge.question.unknown_field
---
name: a question with no instructions
files:
  judges/helpful.yaml: |
    name: helpful
    ai: {model: openai/gpt-5}
    questions:
      right:
        «criteria: {"true": It was., "false": It was not.}»
expect:
  - error judge.question.instructions_invalid
---
name: a question with no criteria
files:
  judges/helpful.yaml: |
    name: helpful
    ai: {model: openai/gpt-5}
    questions:
      right:
        «instructions: Was it right?»
expect:
  - error judge.question.criteria_missing
---
name: criteria for one answer only
files:
  judges/helpful.yaml: |
    name: helpful
    ai: {model: openai/gpt-5}
    questions:
      right:
        instructions: Was it right?
        criteria: «{"true": It was.}»
expect:
  - error judge.question.criteria_invalid
---
name: a threshold of 0
files:
  judges/helpful.yaml: |
    name: helpful
    ai: {model: openai/gpt-5}
    questions:
      right:
        instructions: Was it right?
        criteria: {"true": It was., "false": It was not.}
        threshold: «0»
expect:
  - error judge.question.threshold_invalid
---
name: a sample above 1
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    sample: «1.01»
expect:
  - error judge.sample_invalid
---
name: both llm and ai
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    «ai»: {model: openai/gpt-5}
expect:
  - error judge.kind_invalid
---
name: a mission judge
files:
  judges/helpful.yaml: |
    name: done
    type: mission
    attributes: [goal]
    questions:
      _met: {instructions: Was the goal met?}
expect: []
---
name: a mission judge with a model
files:
  judges/helpful.yaml: |
    name: done
    type: mission
    questions: {met: {instructions: Was the goal met?}}
    «llm»: {model: gpt-5}
expect:
  - error judge.mission_invalid
---
name: a type that was removed
files:
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
    type: «offline»
expect:
  - error judge.type_invalid

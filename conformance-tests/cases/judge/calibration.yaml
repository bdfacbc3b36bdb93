name: labelled rows, as events and as an export
files:
  judges/polite.yaml: |
    name: polite
    instructions: Was it polite?
    ai: {model: openai/gpt-5}
  judges/polite.eval.jsonl: "\uFEFF{\"schema_version\": 2, \"trajectory\": [{\"type\": \"message\", \"role\": \"user\", \"content\": \"Hi\"}], \"expected\": \"pass\"}\r\n\r\n"
  judges/polite.validate.jsonl: |
    {"schema_version": 2, "trajectory": [{"role": "user", "content": "Hi"}], "system_instructions": null, "expected": "fail"}
expect: []
---
name: faulty labelled rows
files:
  judges/polite.yaml: |
    name: polite
    instructions: Was it polite?
    ai: {model: openai/gpt-5}
  judges/polite.eval.jsonl: |
    {"schema_version": 2, "trajectory": [{"type": "message", "role": "user", "content": "Hi"}], "expected": "pass"}

    {"schema_version": 2, "trajectory": [{"type": "message", "role": "user", "content": "Hi"}], "expected": «"good"»}
    {"schema_version": 2, "trajectory": «[]», "expected": "pass"}
    «oops»
expect:
  - warning judge.calibration_invalid
  - warning judge.calibration_invalid
  - warning judge.calibration_invalid
---
name: labels of the older form
files:
  judges/polite.yaml: |
    name: polite
    instructions: Was it polite?
    ai: {model: openai/gpt-5}
  judges/polite.calibration.jsonl: |
    {"conversation": {}, "expected": "pass"}
expect:
  - { is: warning judge.calibration_invalid in judges/polite.calibration.jsonl, says: polite.eval.jsonl }
---
name: labels of no judge
files:
  judges/polite.yaml: |
    name: polite
    instructions: Was it polite?
    ai: {model: openai/gpt-5}
  judges/polit.eval.jsonl: |
    {"schema_version": 2, "trajectory": [{"type": "message", "role": "user", "content": "Hi"}], "expected": "pass"}
expect:
  - { is: warning judge.calibration_invalid in judges/polit.eval.jsonl, says: did you mean "polite"? }
---
name: labels that were saved as one indented array
files:
  judges/polite.yaml: |
    name: polite
    instructions: Was it polite?
    ai: {model: openai/gpt-5}
  judges/polite.eval.jsonl: |
    «[»
      {"expected": "pass"},
      {"expected": "fail"}
    ]
expect:
  - { is: warning judge.calibration_invalid, says: on one line }
---
name: a labelled row with no label
files:
  judges/polite.yaml: |
    name: polite
    instructions: Was it polite?
    ai: {model: openai/gpt-5}
  judges/polite.eval.jsonl: |
    «{"schema_version": 2, "trajectory": [{"type": "message", "role": "user", "content": "Hi"}]}»
expect:
  - { is: warning judge.calibration_invalid, says: this row has no "expected" }

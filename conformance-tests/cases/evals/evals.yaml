name: an approved case with its row
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/refund.md: |
    ---
    id: refund
    check: code
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: sha256:c798037dbb15bb2115c4a7a8a693a51d2fcccd7e3843a02aeeb97c34150075ea
    ---
    A customer asks for a refund of 20 €, and is asked for the order.
    The agent gives none without it.
  evals/vitest/a.eval.jsonl: |
    {"schema_version": 2, "name": "a", "input": {"prompt": "Hello"}, "case": "refund"}
expect: []
---
name: line ends and trailing space do not change an approval
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/refund.md: "---\r\nid: refund\r\ncheck: code\r\napproved_by: support\r\napproved_at: 2026-01-05\r\napproved_in: review\r\napproved_hash: sha256:c798037dbb15bb2115c4a7a8a693a51d2fcccd7e3843a02aeeb97c34150075ea\r\n---\r\nA customer asks for a refund of 20 €, and is asked for the order. \r\nThe agent gives none without it.\r\n\r\n"
  evals/vitest/a.eval.jsonl: |
    {"schema_version": 2, "name": "a", "input": {"prompt": "Hello"}, "case": "refund"}
expect: []
---
name: a case that changed after its approval
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/refund.md: |
    ---
    id: refund
    check: code
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: «sha256:c798037dbb15bb2115c4a7a8a693a51d2fcccd7e3843a02aeeb97c34150075ea»
    ---
    A customer asks for a refund of 20 €, and is asked for the order.
    The agent gives none without it. Never.
  evals/vitest/a.eval.jsonl: |
    {"schema_version": 2, "name": "a", "input": {"prompt": "Hello"}, "case": "refund"}
expect:
  - warning pi.evals_case_unapproved
---
name: a case that was never approved matters once it is implemented
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/refund.md: |
    ---
    «id: refund»
    ---
    Refund.
  evals/cases/later.md: |
    ---
    id: later
    ---
    Later.
  evals/harbor/refund/task.toml: |
    [verifier]
expect:
  - warning pi.evals_case_unapproved
---
name: wrong values of a case
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/refund.md: |
    ---
    id: «refnud»
    check: «robot»
    issue: «12»
    conversation: «{turn: 1}»
    approved_hash: «abc»
    ---
    Refund.
expect:
  - error pi.evals_case_invalid
  - error pi.evals_case_invalid
  - error pi.evals_case_invalid
  - error pi.evals_case_invalid
  - error pi.evals_case_invalid
---
name: a case with no front matter
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/refund.md: |
    Refund.
expect:
  - error pi.evals_case_invalid in evals/cases/refund.md
---
name: rows with no case, an unknown one and a repeated one
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/refund.md: |
    ---
    id: refund
    check: code
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: sha256:c798037dbb15bb2115c4a7a8a693a51d2fcccd7e3843a02aeeb97c34150075ea
    ---
    A customer asks for a refund of 20 €, and is asked for the order.
    The agent gives none without it.
  evals/vitest/a.eval.jsonl: |
    {"schema_version": 2, "name": "a", "input": {"prompt": "Hello"}, "case": "refund"}

    «{"schema_version": 2, "name": "a", "input": {"prompt": "Hello"}}»
    {"schema_version": 2, "name": "a", "input": {"prompt": "Hello"}, "case": «"refnud"»}
    {"schema_version": 2, "name": "a", "input": {"prompt": "Hello"}, "case": «"refund"»}
expect:
  - error pi.evals_case_row_missing_id
  - { is: error pi.evals_case_unknown, says: did you mean "refund"? }
  - error pi.evals_case_duplicate
---
name: a task's metadata names its case, and else its folder does
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/refund.md: |
    ---
    id: refund
    check: code
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: sha256:c798037dbb15bb2115c4a7a8a693a51d2fcccd7e3843a02aeeb97c34150075ea
    ---
    A customer asks for a refund of 20 €, and is asked for the order.
    The agent gives none without it.
  evals/harbor/a/task.toml: |
    [metadata]
    case = "refund"
  evals/harbor/b/task.toml: |
    [other]
    case = "refund"
  evals/harbor/c/notes.md: |
    Notes.
expect:
  - error pi.evals_case_unknown in evals/harbor/b/task.toml
  - warning pi.evals_task_missing in evals/harbor/c
---
name: a suite that is not there
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {"suites": [{"type": "vitest", "path": «"evals/mine"»}]}}}
  .recipeignore: evals/
expect:
  - error pi.evals_suite_missing
---
name: tests outside every suite
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  tests/a.eval.ts: |
    export {};
  tests/b/task.toml: |
    [verifier]
  tests/c/task.toml: |
    [build]
expect:
  - warning pi.evals_stray_content in tests/a.eval.ts
  - warning pi.evals_stray_content in tests/b/task.toml
---
name: a judge that the recipe does not have
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  judges/polite.yaml: |
    name: polite
    instructions: Was it polite?
    ai: {model: openai/gpt-5}
  evals/vitest/a.eval.ts: |
    recipeJudge("polite");
    recipeJudge("judges/polite.yaml");
    recipeJudge(«"politee"»);
    recipeJudge(name);
expect:
  - warning pi.evals_judge_unknown
---
name: an unknown judge, beside one that is named by the older key
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  judges/polite.yaml: |
    judge: polite
    instructions: Was it polite?
    ai: {model: openai/gpt-5}
  evals/vitest/a.eval.ts: |
    recipeJudge("polite");
    recipeJudge(«"politee"»);
expect:
  - warning pi.evals_judge_unknown
---
name: cases that a deployment would carry
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  evals/cases/refund.md: |
    ---
    id: refund
    check: code
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: sha256:c798037dbb15bb2115c4a7a8a693a51d2fcccd7e3843a02aeeb97c34150075ea
    ---
    A customer asks for a refund of 20 €, and is asked for the order.
    The agent gives none without it.
expect:
  - warning pi.evals_not_ignored in .recipeignore
---
name: a .recipeignore whose text is not there
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: { content: null }
  evals/cases/refund.md: |
    ---
    id: refund
    check: code
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: sha256:c798037dbb15bb2115c4a7a8a693a51d2fcccd7e3843a02aeeb97c34150075ea
    ---
    A customer asks for a refund of 20 €, and is asked for the order.
    The agent gives none without it.
expect:
  - warning pi.evals_recipeignore_unreadable in .recipeignore

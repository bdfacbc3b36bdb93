name: a row with every key, and one of its own
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/a.md: |
    ---
    id: a
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: sha256:4ea6749e26c3878489243a8fe5f3d9f9c0a800acce44d62f614aaf6b724e035b
    ---
    Refund.
  evals/vitest/a.eval.jsonl: |
    {"schema_version": 2, "name": "a", "case": "a", "owner": 1, "expected": 4, "input": {"prompt": "Hello", "files": {"src/[id].ts": ""}, "turns": ["More."], "history": [{"type": "message", "role": "user", "content": "Hi", "timestamp": "2026-01-01T00:00:00.123+01:00"}, {"type": "tool_call", "id": "1", "name": "read"}, {"type": "tool_result", "tool_call_id": "1", "content": null}], "approvals": [{"match": {"name": "bash"}, "approve": false}, {"answer": "Blue"}], "mcp": [{"server": "s", "tool": "t", "result": {}}, {"server": "s", "tool": "u", "error": "Down."}]}, "must": [{"event": "tool", "match": {"name": "read", "args.n": 4}}], "must_not": [{"event": "message", "match": {"text": "/sorry/i"}}]}
expect: []
---
name: a byte-order mark, CRLF and blank lines
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/a.md: |
    ---
    id: a
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: sha256:4ea6749e26c3878489243a8fe5f3d9f9c0a800acce44d62f614aaf6b724e035b
    ---
    Refund.
  evals/vitest/a.eval.jsonl: "\uFEFF\r\n \t\r\n{\"schema_version\": 2, \"name\": \"a\", \"case\": \"a\", \"input\": {\"prompt\": \"Hello\"}}\r\n\r\n"
expect: []
---
name: a line that is not JSON does not hide the next
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/a.md: |
    ---
    id: a
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: sha256:4ea6749e26c3878489243a8fe5f3d9f9c0a800acce44d62f614aaf6b724e035b
    ---
    Refund.
  evals/cases/b.md: |
    ---
    id: b
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: sha256:4ea6749e26c3878489243a8fe5f3d9f9c0a800acce44d62f614aaf6b724e035b
    ---
    Refund.
  evals/vitest/a.eval.jsonl: |
    {"schema_version": 2, "name": "a", "case": "a", "input": {"prompt": "Hello"}«,»}

    «[]»
    {"schema_version": 2, "name": "b", "case": "b", "input": «{}»}
expect:
  - { is: error pi.evals_row_invalid, says: trailing comma, fix: safe }
  - error pi.evals_row_invalid
  - { is: error pi.evals_row_invalid, says: has no "prompt" }
---
name: a suite with no row
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/a.md: |
    ---
    id: a
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: sha256:4ea6749e26c3878489243a8fe5f3d9f9c0a800acce44d62f614aaf6b724e035b
    ---
    Refund.
  evals/vitest/a.eval.jsonl: "\n"
expect:
  - error pi.evals_row_invalid in evals/vitest/a.eval.jsonl
---
name: a row of another version
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/a.md: |
    ---
    id: a
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: sha256:4ea6749e26c3878489243a8fe5f3d9f9c0a800acce44d62f614aaf6b724e035b
    ---
    Refund.
  evals/vitest/a.eval.jsonl: |
    {"schema_version": «1», "name": "a", "case": "a", "input": {"prompt": "Hello"}}
expect:
  - error pi.evals_row_invalid
---
name: files outside the workspace
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/a.md: |
    ---
    id: a
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: sha256:4ea6749e26c3878489243a8fe5f3d9f9c0a800acce44d62f614aaf6b724e035b
    ---
    Refund.
  evals/vitest/a.eval.jsonl: |
    {"schema_version": 2, "name": "a", "case": "a", "input": {"prompt": "Hello", "files": {«"../a"»: "", «"/a"»: "", «"a\\b"»: "", "b": «1»}}}
expect:
  - error pi.evals_row_invalid
  - error pi.evals_row_invalid
  - error pi.evals_row_invalid
  - error pi.evals_row_invalid
---
name: replies with no answer or with two
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/a.md: |
    ---
    id: a
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: sha256:4ea6749e26c3878489243a8fe5f3d9f9c0a800acce44d62f614aaf6b724e035b
    ---
    Refund.
  evals/vitest/a.eval.jsonl: |
    {"schema_version": 2, "name": "a", "case": "a", "input": {"prompt": "Hello", "turns": [«" "»], "approvals": [«{}», {"approve": true, «"answer"»: "a"}], "mcp": [«{"server": "s", "tool": "t"}»]}}
expect:
  - error pi.evals_row_invalid
  - error pi.evals_row_invalid
  - error pi.evals_row_invalid
  - error pi.evals_row_invalid
---
name: a history that breaks the contract
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/a.md: |
    ---
    id: a
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: sha256:4ea6749e26c3878489243a8fe5f3d9f9c0a800acce44d62f614aaf6b724e035b
    ---
    Refund.
  evals/vitest/a.eval.jsonl: |
    {"schema_version": 2, "name": "a", "case": "a", "input": {"prompt": "Hello", "history": [{"type": "message", "role": «"system"», "content": "", "timestamp": «"2026-01-01"»}, {"type": "tool_call", "id": "1", "name": "t"}, {"type": "tool_call", "id": «"1"», "name": "t"}, {"type": "tool_result", "tool_call_id": «"2"»}]}}
expect:
  - error pi.evals_row_invalid
  - error pi.evals_row_invalid
  - error pi.evals_row_invalid
  - error pi.evals_row_invalid
---
name: a typo in the key of a grader
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/a.md: |
    ---
    id: a
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: sha256:4ea6749e26c3878489243a8fe5f3d9f9c0a800acce44d62f614aaf6b724e035b
    ---
    Refund.
  evals/vitest/a.eval.jsonl: |
    {"schema_version": 2, "name": "a", "case": "a", "input": {"prompt": "Hello"}, «"must_nto"»: []}
expect:
  - { is: warning pi.evals_row_key_misspelt, says: did you mean "must_not"? }
---
name: keys at the wrong level
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/a.md: |
    ---
    id: a
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: sha256:4ea6749e26c3878489243a8fe5f3d9f9c0a800acce44d62f614aaf6b724e035b
    ---
    Refund.
  evals/vitest/a.eval.jsonl: |
    {"schema_version": 2, "name": "a", "case": "a", «"turns"»: [], "input": {"prompt": "Hello", «"must"»: []}}
expect:
  - { is: warning pi.evals_row_key_misspelt, says: under "input" }
  - { is: warning pi.evals_row_key_misspelt, says: beside "input" }
---
name: graders that could never hold
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {}}}
  .recipeignore: evals/
  evals/cases/a.md: |
    ---
    id: a
    approved_by: support
    approved_at: 2026-01-05
    approved_in: review
    approved_hash: sha256:4ea6749e26c3878489243a8fe5f3d9f9c0a800acce44d62f614aaf6b724e035b
    ---
    Refund.
  evals/vitest/a.eval.jsonl: |
    {"schema_version": 2, "name": "a", "case": "a", "input": {"prompt": "Hello"}, "must": [{"event": «"call"»}, {"event": "message", "match": {"text": «"/(/"»}}], "must_not": [{"event": "tool", "match": {"name": «"bsah"», «"arguments.path"»: "a"}}]}
expect:
  - error pi.evals_row_invalid
  - error judge.on.regex_invalid
  - warning judge.on.value_misspelt
  - { is: warning judge.on.never_matches, says: did you mean "args.path"? }

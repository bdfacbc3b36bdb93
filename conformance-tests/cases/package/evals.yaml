name: suites in folders
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {"suites": [{"type": "vitest", "path": "evals/unit"}], "cases": "evals/cases"}}}
  .recipeignore: evals
directories: [evals/unit]
expect: []
---
name: a suite of an unknown type
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {"suites": [{"type": «"jest"», "path": "evals"}]}}}
expect:
  - error pi.evals_invalid
---
name: one folder for two suites
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {"suites": [{"type": "vitest", "path": "evals"}, {"type": "harbor", "path": «"evals"»}]}}}
expect:
  - error pi.evals_invalid
---
name: a folder outside the recipe
files:
  package.json: |
    {"name": "demo", "pi": {"evals": {"lib": «"../lib"»}}}
expect:
  - error pi.evals_path_invalid
---
name: pinned suites
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"evals": {"suites": [
      {"name": "a", "type": "registry", "dataset": "bench", "version": "2.0"},
      {"name": "b", "type": "git", "repo": "https://git.example/bench", "rev": "0a1b2c3", "dataset": "bench"}
    ]}}}
expect: []
---
name: a pinned suite with no version
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"evals": {"suites": [«{"name": "a", "type": "registry", "dataset": "bench"}»]}}}
expect:
  - error evals.suite_invalid
---
name: two pinned suites of one name
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"evals": {"suites": [
      {"name": "a", "type": "registry", "dataset": "bench", "version": "1"},
      {"name": «"a"», "type": "registry", "dataset": "bench", "version": "2"}
    ]}}}
expect:
  - error evals.name_duplicate
---
name: a range in place of a version
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"evals": {"suites": [{"name": "a", "type": "registry", "dataset": "bench", "version": «"2.x"»}]}}}
expect:
  - error evals.pin_mutable
---
name: a commit of six digits
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"evals": {"suites": [{"name": "a", "type": "git", "repo": "r", "rev": «"0a1b2c"», "dataset": "bench"}]}}}
expect:
  - error evals.pin_mutable

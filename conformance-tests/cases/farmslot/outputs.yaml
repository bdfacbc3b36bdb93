name: a source that is no node
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "command", "cmd": "ls", "intent": "Learn what the shop holds", "next": "second"},
          "second": {"action": "assert_exit_code", "source": «"frist"», "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - { is: error farmslot.output_unknown, says: did you mean "first"? }
---
name: a source that runs later
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "assert_exit_code", "node": «"second"», "intent": "Learn what the shop holds", "next": "second"},
          "second": {"action": "command", "cmd": "ls", "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - { is: error farmslot.output_unknown, related: [a.recipe.json] }
---
name: a template of a field that a command lacks
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "command", "cmd": "ls", "intent": "Learn what the shop holds", "next": "second"},
          "second": {"action": "command", "cmd": «"echo {{outputs.first.stdot}}"», "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - { is: error farmslot.output_unknown, says: did you mean "stdout"? }
---
name: the exit code of a wait
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "wait", "ms": 1, "intent": "Learn what the shop holds", "next": "second"},
          "second": {"action": "assert_exit_code", "source": «"first"», "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.output_unknown
---
name: a JSON path into what a command printed
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "command", "cmd": "ls", "intent": "Learn what the shop holds", "next": "second"},
          "second": {"action": "assert_output", "source": "first", "assert": {"path": «"$.items"», "operator": "falsy"}, "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - warning farmslot.output_unknown
---
name: a source on the other branch
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "shop.open", "intent": "Learn what the shop holds", "cases": {"full": "list"}, "default": "judge"},
          "list": {"action": "command", "cmd": "ls", "intent": "Learn what the shop holds", "next": "rest"},
          "rest": {"action": "wait", "ms": 1, "intent": "Learn what the shop holds", "next": "done"},
          "judge": {"action": "assert_exit_code", "source": «"list"», "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - { is: error farmslot.output_unknown, related: [a.recipe.json] }
---
name: a teardown that reads the main graph
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first", "teardown": "tidy",
        "nodes": {
          "first": {"action": "command", "cmd": "ls", "intent": "Learn what the shop holds", "next": "done"},
          "tidy": {"action": "command", "cmd": "rm {{outputs.first.stdout}}", "intent": "Learn what the shop holds", "next": "tidied"},
          "tidied": {"action": "end", "status": "pass"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect: []
---
name: a template of an optional parameter
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "paramsSchema": {"type": "object", "additionalProperties": false, "properties": {"folder": {"type": "string"}}},
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "command", "cmd": «"ls {{params.folder}}"», "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - { is: warning farmslot.template_optional, related: [a.recipe.json] }
---
name: a template of a field that a closed parameter lacks
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "paramsSchema": {"type": "object", "additionalProperties": false, "properties": {"shop": {"type": "object", "additionalProperties": false, "default": {}}}},
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "command", "cmd": «"ls {{params.shop.name}}"», "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.template_unknown
---
name: a pattern that is no regex
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "paramsSchema": {"type": "object", "additionalProperties": false, "properties": {"id": {"type": "string", "pattern": «"[a-"»}}},
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "command", "cmd": "ls", "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.schema_invalid
---
name: a switch on an exit code, which is a number
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "command", "cmd": "ls", "intent": "Learn what the shop holds", "next": "second"},
          "second": {"action": "switch", "value": «"{{outputs.first.exitCode}}"», "equals": "0", "intent": "Learn what the shop holds", "cases": {"match": "done"}, "default": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - { is: error farmslot.step_invalid, says: must be text }
---
name: a switch on a parameter that is a number, and a wait for one that is text
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "paramsSchema": {
        "type": "object",
        "additionalProperties": false,
        "properties": {"count": {"type": "integer"}, "word": {"type": "string"}, "either": {"type": ["string", "number"]}},
        "required": ["count", "word", "either"]
      },
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "switch", "value": "1", "equals": «"{{params.count}}"», "intent": "Learn what the shop holds", "cases": {"match": "second"}, "default": "second"},
          "second": {"action": "wait", "ms": «"{{params.word}}"», "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.step_invalid
  - error farmslot.step_invalid
---
name: templates whose type may fit
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "paramsSchema": {
        "type": "object",
        "additionalProperties": false,
        "properties": {"count": {"type": "integer"}, "word": {"type": "string"}, "either": {"type": ["string", "number"]}},
        "required": ["count", "word", "either"]
      },
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "command", "cmd": "{{params.count}}", "timeout_ms": "{{params.count}}", "intent": "Learn what the shop holds", "next": "second"},
          "second": {"action": "switch", "value": "exit {{outputs.first.exitCode}}", "equals": "{{params.either}}", "intent": "Learn what the shop holds", "cases": {"match": "third"}, "default": "third"},
          "third": {"action": "switch", "value": "{{outputs.first.stdout}}", "equals": "{{outputs.second.expected}}", "intent": "Learn what the shop holds", "cases": {"match": "fourth"}, "default": "fourth"},
          "fourth": {"action": "assert_exit_code", "source": "first", "expected": "{{outputs.first.exitCode}}", "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect: []
---
name: a regex and an assertion on what a wait printed
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "wait", "ms": 1, "intent": "Learn what the shop holds", "next": "second"},
          "second": {"action": "assert_output", "source": «"first"», "match": "a", "intent": "Learn what the shop holds", "next": "third"},
          "third": {"action": "assert_output", "source": «"first"», "assert": {"operator": "truthy"}, "intent": "Learn what the shop holds", "next": "fourth"},
          "fourth": {"action": "assert_output", "source": "first", "assert": {"path": "$.durationMs", "operator": "truthy"}, "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.output_unknown
  - error farmslot.output_unknown

name: the longest wait, and a path that climbs back in
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "wait", "ms": 60000, "intent": "Learn what the shop holds", "next": "second"},
          "second": {"action": "assert_file", "path": "a/../b..c", "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect: []
---
name: a wait of over a minute
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "wait", "duration_ms": «60001», "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.step_invalid
---
name: a command that lacks its text
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": «{"action": "command", "intent": "Learn what the shop holds", "next": "done"}»,
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.step_invalid
---
name: a path that leaves the project
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "assert_file", "path": «"a/../../b"», "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.step_invalid
---
name: a working folder from the root of the disk
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "command", "cmd": "ls", "cwd": «"/tmp"», "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.step_invalid
---
name: an artifact outside the project
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "index_artifacts", "artifacts": ["a.log", {"path": «"../b.log"»}], "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.step_invalid
---
name: an assertion on output with no condition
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
          "second": «{"action": "assert_output", "source": "first", "intent": "Learn what the shop holds", "next": "done"}»,
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.step_invalid
---
name: a regex with an open group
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
          "second": {"action": "assert_output", "source": "first", "match": «"(a"», "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.step_invalid
---
name: a regex that only JavaScript takes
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
          "second": {"action": "assert_output", "source": "first", "match": "(?<=a)b{,]}[^]", "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect: []
---
name: a misspelt operator in a group
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "assert_json", "path": "a.json", "assert": {"any": [{"operator": «"exist"»}]}, "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - { is: error farmslot.step_invalid, says: did you mean "exists"?, fix: unsafe }
---
name: a JSON path with no root
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "assert_json", "path": "a.json", "assert": {"path": «"items"», "operator": "exists"}, "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.step_invalid
---
name: a JSON path with a wildcard
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "assert_json", "path": "a.json", "assert": {"path": «"$.items[*]"», "operator": "exists"}, "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.step_invalid
---
name: values that templates decide
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "paramsSchema": {"type": "object", "additionalProperties": false, "properties": {"a": {"type": ["string", "integer"], "default": 1}}},
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "assert_json", "path": "a.json", "assert": {"path": "{{params.a}}", "operator": "{{params.a}}"}, "intent": "Learn what the shop holds", "next": "second"},
          "second": {"action": "wait", "ms": "{{params.a}}", "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect: []
---
name: a switch that fails when it matches
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "paramsSchema": {"type": "object", "additionalProperties": false, "properties": {"a": {"type": "string", "default": "y"}}},
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "switch", "value": "{{params.a}}", "equals": "x", «"next"»: "done", "intent": "Learn what the shop holds"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.step_invalid
---
name: a switch with next that cannot match
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "switch", "value": "y", "equals": "x", «"next"»: "done", "intent": "Learn what the shop holds"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - warning farmslot.step_invalid
---
name: a switch on a number
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "switch", "value": «1», "equals": "1", "cases": {"match": "done"}, "default": "done", "intent": "Learn what the shop holds"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.step_invalid
---
name: a scope that logs do not have
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "watch_logs", "path": "a.log", "scope": «"all"», "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.step_invalid
---
name: conditions that are passed over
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
          "second": {"action": "assert_output", "source": "first", "contains": "a", «"match"»: "b", "intent": "Learn what the shop holds", "next": "third"},
          "third": {"action": "assert_json", "path": "a.json", "assert": {"all": [], «"none"»: [{"operator": "truthy"}]}, "intent": "Learn what the shop holds", "next": "fourth"},
          "fourth": {"action": "assert_json", "path": "a.json", "assert": {«"pth"»: "$.a", "operator": "exists"}, "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - warning farmslot.assertion_untested
  - warning farmslot.assertion_untested
  - warning farmslot.assertion_untested
---
name: comparisons that cannot fail
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "first",
        "nodes": {
          "first": {"action": "assert_json", "path": "a.json", "assert": {"path": "$.a", "operator": «"ne"»}, "intent": "Learn what the shop holds", "next": "second"},
          "second": {"action": "assert_json", "path": "a.json", "assert": {"path": "$.a", "operator": «"neq"», "value": []}, "intent": "Learn what the shop holds", "next": "third"},
          "third": {"action": "assert_json", "path": "a.json", "assert": {"path": "$.a", "operator": "ne", "value": null}, "intent": "Learn what the shop holds", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - warning farmslot.assertion_untested
  - warning farmslot.assertion_untested

name: a node that fits its action
base: none
options: { kind: farmslot }
files:
  recipe-library.json: |
    {}
  manifests/shared.action-manifest.json: |
    {
      "$schema": "https://farmslot.io/schemas/action-manifest-v1.schema.json",
      "actions": {
        "wait": {
          "description": "Waits.",
          "schema": {"type": "object", "additionalProperties": false, "properties": {"ms": {"type": "integer", "minimum": 0}}},
          "examples": [{"action": "wait", "intent": "Let the page settle", "next": "done"}]
        }
      }
    }
  recipes/a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "wait", "intent": "Let the page settle", "ms": 5, "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect: []
resources: { libraries: 1, manifests: 1, recipes: 1 }
---
name: a node below its action's minimum
base: none
options: { kind: farmslot }
files:
  recipe-library.json: |
    {}
  manifests/shared.action-manifest.json: |
    {
      "$schema": "https://farmslot.io/schemas/action-manifest-v1.schema.json",
      "actions": {
        "wait": {
          "description": "Waits.",
          "schema": {"type": "object", "additionalProperties": false, "properties": {"ms": {"type": "integer", "minimum": 0}}},
          "examples": [{"action": "wait", "intent": "Let the page settle", "next": "done"}]
        }
      }
    }
  recipes/a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "wait", "intent": "Let the page settle", "ms": «-5», "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.parameter_invalid
---
name: an action that no manifest declares
base: none
options: { kind: farmslot }
files:
  recipe-library.json: |
    {}
  manifests/shared.action-manifest.json: |
    {
      "$schema": "https://farmslot.io/schemas/action-manifest-v1.schema.json",
      "actions": {
        "wait": {
          "description": "Waits.",
          "schema": {"type": "object", "additionalProperties": false, "properties": {"ms": {"type": "integer", "minimum": 0}}},
          "examples": [{"action": "wait", "intent": "Let the page settle", "next": "done"}]
        }
      }
    }
  recipes/a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": «"shop.pay"», "intent": "Let the page settle", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - warning farmslot.action_undeclared
---
name: an action of its own with no capabilities
base: none
options: { kind: farmslot }
files:
  manifests/shared.action-manifest.json: |
    {
      "$schema": "https://farmslot.io/schemas/action-manifest-v1.schema.json",
      "actions": {
        «"shop.pay"»: {
          "description": "Waits.",
          "schema": {"type": "object", "additionalProperties": false, "properties": {"ms": {"type": "integer", "minimum": 0}}},
          "examples": [{"action": "shop.pay", "intent": "Let the page settle", "next": "done"}]
        }
      }
    }
expect:
  - error farmslot.manifest_invalid
---
name: an action of its own with them
base: none
options: { kind: farmslot }
files:
  manifests/shared.action-manifest.json: |
    {
      "$schema": "https://farmslot.io/schemas/action-manifest-v1.schema.json",
      "actions": {
        "shop.pay": {
          "description": "Waits.",
          "execution_capabilities": [],
          "schema": {"type": "object", "additionalProperties": false, "properties": {"ms": {"type": "integer", "minimum": 0}}},
          "examples": [{"action": "shop.pay", "intent": "Let the page settle", "next": "done"}]
        }
      }
    }
expect: []
---
name: a library whose manifest is not there
base: none
options: { kind: farmslot }
files:
  recipe-library.json: |
    {"actions": {"shared": «"actions.json"»}}
expect:
  - error farmslot.library_invalid

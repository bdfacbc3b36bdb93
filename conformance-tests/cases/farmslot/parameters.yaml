name: templates of a parameter and an output
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "paramsSchema": {"type": "object", "additionalProperties": false, "properties": {"user": {"type": "string"}}, "required": ["user"]},
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "shop.list", "intent": "Learn what is for sale", "next": "note"},
          "note": {"action": "manual", "intent": "Let the page settle", "note": "{{params.user}} {{outputs.start.rows[0].id}} {{other}}", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect: []
---
name: a template with a space
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "paramsSchema": {"type": "object", "additionalProperties": false, "properties": {"user": {"type": "string"}}},
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "manual", "intent": "Let the page settle", "note": «"{{params.user }}"», "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.template_malformed
---
name: a template of an undeclared parameter
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "paramsSchema": {"type": "object", "additionalProperties": false, "properties": {"user": {"type": "string"}}},
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "manual", "intent": "Let the page settle", "note": «"{{params.usr}}"», "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - { is: error farmslot.template_unknown, says: did you mean "user"? }
---
name: a default of the wrong type
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "paramsSchema": {"type": "object", "additionalProperties": false, "properties": {"count": {"type": "integer", "default": «1.5»}}},
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "manual", "intent": "Let the page settle", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.schema_invalid
---
name: a required parameter that is not declared
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "paramsSchema": {"type": "object", "additionalProperties": false, "properties": {"user": {"type": "string"}}, "required": [«"shop"»]},
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "manual", "intent": "Let the page settle", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.schema_invalid
---
name: a call with a value outside the choices
base: none
options: { kind: farmslot }
files:
  recipes/a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "call", "intent": "Reach the shop", "ref": "b", "params": {"size": «"huge"»}, "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
  recipes/b.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "paramsSchema": {"type": "object", "additionalProperties": false, "properties": {"size": {"type": "string", "enum": ["small", "large"]}}},
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "manual", "intent": "Let the page settle", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - { is: error farmslot.parameter_invalid, related: [recipes/b.recipe.json] }
---
name: a default stands in for a required parameter
base: none
options: { kind: farmslot }
files:
  recipes/a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "call", "intent": "Reach the shop", "ref": "b", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
  recipes/b.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "paramsSchema": {"type": "object", "additionalProperties": false, "properties": {"size": {"type": "string", "default": "small"}}, "required": ["size"]},
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "manual", "intent": "Let the page settle", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect: []

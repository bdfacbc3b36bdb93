name: a branch, a teardown and a proof
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "proofTargets": [{"id": "AC-1", "claim": "The page settles."}],
      "workflow": {
        "entry": "start", "teardown": "tidy",
        "nodes": {
          "start": {"action": "manual", "intent": "Let the page settle", "proves": ["AC1"], "cases": {"slow": "done"}, "default": "done"},
          "tidy": {"action": "manual", "intent": "Let the page settle", "next": "tidied"},
          "tidied": {"action": "end", "status": "pass"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect: []
---
name: a misspelt next node
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "manual", "intent": "Let the page settle", "next": «"dome"»},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - { is: error farmslot.graph_invalid, says: did you mean "done"?, fix: unsafe }
---
name: a node that nothing leads to
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "manual", "intent": "Let the page settle", "next": "done"},
          «"spare"»: {"action": "manual", "intent": "Let the page settle", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.graph_invalid
---
name: a circle
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "manual", "intent": "Let the page settle", "cases": {"slow": «"start"»}, "default": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.graph_invalid
---
name: a teardown that shares the end
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "start", "teardown": "tidy",
        "nodes": {
          "start": {"action": "manual", "intent": "Let the page settle", "next": "done"},
          "tidy": {"action": "manual", "intent": "Let the page settle", "next": "done"},
          «"done"»: {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.graph_invalid
---
name: a proof target that no node proves
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "proofTargets": [{"id": «"AC-1"», "claim": "The page settles."}],
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "manual", "intent": "Let the page settle", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.proof_invalid
---
name: a target for review needs no node
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "proofTargets": [{"id": "AC-1", "claim": "It looks calm.", "proofMode": "review"}],
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "manual", "intent": "Let the page settle", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect: []
---
name: a node that proves an undeclared target
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "manual", "intent": "Let the page settle", "proves": [«"speed"»], "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.proof_invalid
---
name: an intent that repeats its action
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "manual", "intent": «"Wait"», "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.intent_invalid
---
name: an intent that names the mechanism
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "ui.press", "intent": «"Tap the green button"», "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.intent_invalid

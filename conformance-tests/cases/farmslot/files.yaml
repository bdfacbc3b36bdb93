name: one end node is a recipe
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "done",
        "nodes": {
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect: []
resources: { libraries: 0, manifests: 0, recipes: 1 }
---
name: a folder with nothing of farmslot
base: none
options: { kind: farmslot }
files:
  project.json: |
    {"name": "shop"}
expect:
  - error farmslot.files_missing in .
---
name: a recipe that is not JSON
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {"title": «Shop»}
expect:
  - error farmslot.json_malformed
---
name: a recipe in another encoding
base: none
options: { kind: farmslot }
files:
  a.recipe.json: { unreadable: encoding }
expect:
  - error farmslot.unreadable in a.recipe.json
---
name: the older format is named once
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {«"schema_version"»: 1, "inputs": {}, "validate": {"workflow": {"entry": "a", "nodes": {}}}}
  b.action-manifest.json: |
    {«"runner_protocol_version"»: 1, "supported_official_actions": ["wait"]}
expect:
  - error farmslot.format_outdated
  - error farmslot.format_outdated
---
name: a misspelt key of a recipe
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      «"titel"»: "Shop",
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "manual", "intent": "Let the page settle", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - { is: error farmslot.recipe_invalid, says: did you mean "title"? }
---
name: dot-folders and dependencies are passed over
base: none
options: { kind: farmslot }
files:
  a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "done",
        "nodes": {
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
  .cache/b.recipe.json: |
    {
  node_modules/x/c.recipe.json: |
    {
expect: []

name: a call by a dotted path, with a variant
base: none
options: { kind: farmslot }
files:
  recipe-library.json: |
    {"platforms": ["web"]}
  recipes/a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "call", "intent": "Reach the shop", "ref": "shop.open", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
  recipes/shop/open.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "done",
        "nodes": {
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
  recipes/web/shop/open.recipe.json: |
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
---
name: a call that may resolve elsewhere
base: none
options: { kind: farmslot }
files:
  recipes/a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "call", "intent": "Reach the shop", "ref": «"shop.opn"», "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
  recipes/shop/open.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "done",
        "nodes": {
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - { is: warning farmslot.call_unresolved, says: did you mean "shop.open"? }
---
name: two recipes that call each other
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
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "call", "intent": "Reach the shop", "ref": «"a"», "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.call_cycle
---
name: calls nine recipes deep
base: none
options: { kind: farmslot }
files:
  recipes/r{1..8}.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "call", "intent": "Reach the shop", "ref": "r{n+1}", "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
  recipes/r9.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "done",
        "nodes": {
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.call_depth in recipes/r1.recipe.json
---
name: two files of one reference
base: none
options: { kind: farmslot }
files:
  recipes/shop.open.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "done",
        "nodes": {
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
  recipes/shop/open.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "done",
        "nodes": {
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - error farmslot.ref_invalid in recipes/shop.open.recipe.json
---
name: a call across the libraries of a project
base: none
options: { kind: farmslot }
files:
  project.json: |
    {
      "name": "shop",
      "recipe": {
        "provider": {"module": "provider.mjs"},
        "checks": [{"recipe": "a"}],
        "libraries": [{"name": "own", "source": "own"}, {"name": "team", "source": "team"}]
      }
    }
  provider.mjs: { content: null }
  own/recipes/a.recipe.json: |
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
  team/recipes/b.recipe.json: |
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
---
name: the first library shadows the second
base: none
options: { kind: farmslot }
files:
  project.json: |
    {
      "name": "shop",
      "recipe": {
        "provider": {"module": "provider.mjs"},
        "libraries": [{"name": "own", "source": "own"}, {"name": "team", "source": "team"}]
      }
    }
  provider.mjs: { content: null }
  own/recipes/a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "done",
        "nodes": {
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
  team/recipes/a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "done",
        "nodes": {
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - { is: warning farmslot.ref_shadowed in team/recipes/a.recipe.json, related: [own/recipes/a.recipe.json] }
---
name: a circle that a library elsewhere may break
base: none
options: { kind: farmslot }
files:
  project.json: |
    {
      "name": "shop",
      "recipe": {
        "provider": {"module": "provider.mjs"},
        "libraries": [{"name": "far", "source": {"env": "FAR"}}, {"name": "own", "source": "own"}]
      }
    }
  provider.mjs: { content: null }
  own/recipes/a.recipe.json: |
    {
      "$schema": "https://farmslot.io/schemas/recipe-v1.schema.json",
      "workflow": {
        "entry": "start",
        "nodes": {
          "start": {"action": "call", "intent": "Reach the shop", "ref": «"a"», "next": "done"},
          "done": {"action": "end", "status": "pass"}
        }
      }
    }
expect:
  - warning farmslot.call_cycle
---
name: a check that names a file
base: none
options: { kind: farmslot }
files:
  project.json: |
    {
      "name": "shop",
      "recipe": {
        "provider": {"module": "provider.mjs"},
        "checks": [{"recipe": «"./a.recipe.json"»}],
        "libraries": []
      }
    }
  provider.mjs: { content: null }
expect:
  - error farmslot.project_invalid
---
name: a project's provider that is not there
base: none
options: { kind: farmslot }
files:
  project.json: |
    {
      "name": "shop",
      "recipe": {
        "provider": {"module": «"provider.mjs"»},
        "libraries": []
      }
    }
expect:
  - warning farmslot.project_suspect

name: models with comments, dummy keys and a command
base: none
options: { kind: pi-project }
files:
  .pi/agent/models.json: |
    // Ours.
    {"providers": {
      "lab": {"api": "openai-completions", "baseUrl": "http://127.0.0.1:8080/v1", "apiKey": "ollama", "models": [{"id": "a", "thinkingLevelMap": {"off": null}},],},
      "other": {"api": "openai-completions", "baseUrl": "http://127.0.0.1:8080/v1", "apiKey": "DUMMY_API_KEY"},
      "openai": {"apiKey": "!vault read a1b2c3d4e5f6g7", "models": [{"id": "next"}]}
    }}
expect: []
---
name: a block comment in models.json
base: none
options: { kind: pi-project }
files:
  .pi/agent/models.json: |
    «/*» Ours. */
    {"providers": {}}
expect:
  - error pi_project.json_malformed
---
name: values that lose the whole file
base: none
options: { kind: pi-project }
files:
  .pi/agent/models.json: |
    {"providers": {"lab": {"api": "openai-completions", "baseUrl": "http://127.0.0.1:8080/v1", "models": [{"id": «""»}, {"id": "b", "contextWindow": «0»}, {"id": "c", "cost": «{"input": 1, "output": 1, "cacheRead": 0}»}]}}}
expect:
  - error pi_project.models_invalid
  - { is: error pi_project.models_invalid, says: "above 0" }
  - { is: error pi_project.models_invalid, says: "cacheWrite" }
---
name: a misspelt key that is required
base: none
options: { kind: pi-project }
files:
  .pi/agent/models.json: |
    {"providers": {"lab": {"api": "openai-completions", "baseUrl": "http://127.0.0.1:8080/v1", "models": [«{"ID": "a"}»]}}}
expect:
  - { is: error pi_project.models_invalid, says: 'has no "id"' }
---
name: incomplete providers
base: none
options: { kind: pi-project }
files:
  .pi/agent/models.json: |
    {"providers": {"lab": {"baseUrl": "http://localhost", "models": [«{"id": "a"}»]}, «"idle"»: {}}}
expect:
  - { is: error pi_project.models_invalid, says: 'no "api"' }
  - error pi_project.models_invalid
---
name: the bare name of a variable, an unknown key and an unknown API
base: none
options: { kind: pi-project }
files:
  .pi/agent/models.json: |
    {"providers": {"lab": {"apiKey": «"LAB_API_KEY"», "compat": {«"modelPrefix"»: "x"}, "api": «"openai"»}}}
expect:
  - { is: warning pi_project.variable_unexpanded, says: before the name }
  - warning pi_project.key_ignored
  - warning pi_project.api_unknown
---
name: a committed key
base: none
options: { kind: pi-project }
files:
  .pi/agent/models.json: |
    {"providers": {"lab": {"apiKey": "«Zq8x3Lm9Tb2Vw7Kd4Hs6Np1R»"}}}
expect:
  - error package.credential_literal
hides: [Zq8x3Lm9Tb2Vw7Kd4Hs6Np1R]
---
name: a committed auth.json
base: none
options: { kind: pi-project }
files:
  .pi/agent/auth.json: |
    {"lab": {"type": "api_key", "key": "Zq8x3Lm9Tb2Vw7Kd4Hs6Np1R"}}
expect:
  - error pi_project.auth_committed in .pi/agent/auth.json
---
name: a committed auth.json with nothing in it yet
base: none
options: { kind: pi-project }
files:
  .pi/agent/auth.json: |
    {}
expect:
  - warning pi_project.auth_committed in .pi/agent/auth.json
---
name: an auth.json that git ignores
base: none
options: { kind: pi-project }
files:
  .gitignore: |
    auth.json
  .pi/agent/auth.json: |
    {"lab": {"key": "Zq8x3Lm9Tb2Vw7Kd4Hs6Np1R"}}
expect: []
---
name: credentials in an agent directory that is in use, outside a repository
base: none
options: { kind: pi-project }
files:
  auth.json: |
    {"lab": {"key": "Zq8x3Lm9Tb2Vw7Kd4Hs6Np1R"}}
  models.json: |
    {"providers": {"lab": {"apiKey": "Zq8x3Lm9Tb2Vw7Kd4Hs6Np1R"}}}
  sessions/a.jsonl: |
    {}
expect: []

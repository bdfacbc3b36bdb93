name: a sound template, with a file that is not text
base: none
options: { kind: template }
files:
  template.yaml: |
    variables:
      - {name: slug}
  template/package.json.tmpl: |
    {"name": {{ slug | json }}, "pi": {}}
  template/agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
  template/logo.png: { content: null }
expect: []
---
name: a folder with no manifest
base: none
options: { kind: template }
files:
  template/agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
expect:
  - error template.manifest_missing in .
---
name: a manifest whose text is not there
base: none
options: { kind: template }
files:
  template.yaml: { content: null }
  template/agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
expect:
  - error template.manifest_unreadable in template.yaml
---
name: a manifest with a key twice
base: none
options: { kind: template }
files:
  template.yaml: |
    name: a
    «name»: b
  template/agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
expect:
  - error template.manifest_malformed
---
name: a misspelt type
base: none
options: { kind: template }
files:
  template.yaml: |
    variables:
      - {name: slug}
      - {name: debug, type: «bolean»}
  template/package.json.tmpl: |
    {"name": {{ slug | json }}, "pi": {}}
  template/agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
expect:
  - { is: error template.manifest_invalid, says: did you mean "boolean"?, fix: unsafe }
---
name: a repeated name, and a condition that is no boolean
base: none
options: { kind: template }
files:
  template.yaml: |
    variables:
      - {name: slug}
      - {name: «slug»}
      - {name: port, when: «slug»}
  template/package.json.tmpl: |
    {"name": {{ slug | json }}, "pi": {}}
  template/agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
expect:
  - error template.manifest_invalid
  - error template.manifest_invalid
---
name: a misspelt key
base: none
options: { kind: template }
files:
  template.yaml: |
    variables:
      - {name: slug}
      - {name: title, «defualt»: Demo}
  template/package.json.tmpl: |
    {"name": {{ slug | json }}, "pi": {}}
  template/agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
expect:
  - warning template.key_unknown
---
name: a default outside the choices
base: none
options: { kind: template }
files:
  template.yaml: |
    variables:
      - {name: slug}
      - {name: level, type: choice, choices: [low, high], default: «mid»}
  template/package.json.tmpl: |
    {"name": {{ slug | json }}, "pi": {}}
  template/agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
expect:
  - error template.value_invalid
---
name: a default that uses a later variable
base: none
options: { kind: template }
files:
  template.yaml: |
    variables:
      - {name: slug}
      - {name: title, default: «"{{ team }}"»}
      - {name: team}
  template/package.json.tmpl: |
    {"name": {{ slug | json }}, "pi": {}}
  template/agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
expect:
  - error template.placeholder_invalid
---
name: defaults that multiply
base: none
options: { kind: template }
files:
  template.yaml: |
    variables:
      - {name: slug}
      - {name: a, default: ⟦300×x⟧}
      - {name: b, default: "⟦300×{{a}}⟧"}
      - {name: c, default: «"⟦300×{{b}}⟧"»}
  template/package.json.tmpl: |
    {"name": {{ slug | json }}, "pi": {}}
  template/agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
expect:
  - error template.output_too_large

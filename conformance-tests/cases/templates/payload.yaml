name: no file to make
base: none
options: { kind: template }
files:
  template.yaml: |
    variables:
      - {name: slug}
expect:
  - error template.payload_missing in .
---
name: an unknown variable, an unknown filter and an open placeholder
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
  template/README.md.tmpl: |
    # «{{ slgu }}»
    «{{ slug | upper }}»
    «{{» slug
expect:
  - { is: error template.placeholder_invalid, says: did you mean "slug"? }
  - error template.placeholder_invalid
  - error template.placeholder_invalid
---
name: braces in a file that is copied are text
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
  template/README.md: |
    {{ anything
expect: []
---
name: a path that leaves the recipe
base: none
options: { kind: template }
files:
  template.yaml: |
    variables:
      - {name: slug}
      - {name: up, default: ".."}
  template/package.json.tmpl: |
    {"name": {{ slug | json }}, "pi": {}}
  template/agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
  "template/{{up}}/notes.md": Notes.
expect:
  - "error template.path_invalid in template/{{up}}/notes.md"
---
name: two files for one path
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
  template/README.md: |
    A.
  template/README.md.tmpl: |
    B.
expect:
  - { is: error template.path_invalid in template/README.md.tmpl, related: [template/README.md] }
---
name: a file to render that is not text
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
  template/logo.png.tmpl: { content: null }
expect:
  - error template.file_unreadable in template/logo.png.tmpl
---
name: a link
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
  template/latest: { symlink: agents }
expect:
  - warning template.link_dropped in template/latest
---
name: the recipe's fault lies after a value of several lines
base: none
options: { kind: template }
files:
  template.yaml: |
    variables:
      - {name: slug}
      - {name: about, default: "One.\n  Två."}
  template/package.json.tmpl: |
    {"name": {{ slug | json }}, "pi": {}}
  template/agents/agent.yaml.tmpl: |
    description: {{ about }}
    name: agent
    ai: {model: openai/gpt-5}
    subagents: [«reviewer»]
expect:
  - error agent.subagent_missing
---
name: the fault of a file that is copied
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
    tools: [read]
    skills: [«review»]
expect:
  - error agent.skill_missing
---
name: a choice that is not the default makes a faulty recipe
base: none
options: { kind: template }
files:
  template.yaml: |
    variables:
      - {name: slug}
      - {name: helper, type: choice, choices: [scout, sage], default: scout}
  template/package.json.tmpl: |
    {"name": {{ slug | json }}, "pi": {}}
  template/agents/agent.yaml.tmpl: |
    name: agent
    ai: {model: openai/gpt-5}
    subagents: [«{{ helper }}»]
  template/agents/scout.yaml: |
    name: scout
    ai: {model: openai/gpt-5}
expect:
  - { is: error agent.subagent_missing, says: sage, fix: none }
---
name: a value that only a user can give is no fault
base: none
options: { kind: template }
files:
  template.yaml: |
    variables:
      - {name: slug}
      - {name: model}
  template/package.json.tmpl: |
    {"name": {{ slug | json }}, "pi": {}}
  template/agents/agent.yaml.tmpl: |
    name: agent
    ai:
      model: {{ model }}
expect: []
---
name: a placeholder in a file that is not rendered
base: none
options: { kind: template }
files:
  template.yaml: "variables: [{name: title}]"
  template/package.json: '{"name": "demo", "pi": {}}'
  template/agents/agent.yaml: "name: agent\nai: {model: openai/gpt-5}\n"
  template/SYSTEM.md: Write {{ braces }} as they are. You are «{{ title | yaml }}».
expect:
  - { is: warning template.placeholder_unrendered, says: SYSTEM.md.tmpl }

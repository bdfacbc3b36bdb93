name: an unquoted colon in a description
append:
  agents/agent.yaml: |
    description: Use when«:» asked
expect:
  - { is: error agent.yaml_malformed, says: quot, fix: safe }
---
name: a tab as indentation
files:
  agents/agent.yaml: "name: agent\nai:\n«\t»model: openai/gpt-5\n"
expect:
  - { is: error agent.yaml_malformed, says: tab }
---
name: a key given twice
append:
  agents/agent.yaml: |
    «name»: other
expect:
  - { is: error agent.yaml_malformed, related: [agents/agent.yaml] }
---
name: a bare document marker at the end
append:
  agents/agent.yaml: |
    «---»
expect:
  - error agent.yaml_malformed
---
name: a merge key
append:
  agents/agent.yaml: |
    «<<»: {tools: [read]}
expect:
  - { is: error agent.key_unknown, says: merge }
---
name: a merge key among the options
append:
  agents/agent.yaml: |2
      options: {«<<»: {temperature: 0}}
expect:
  - { is: error agent.ai.options_key_invalid, says: merge }
---
name: a merge key that would be sent to a provider
append:
  agents/agent.yaml: |2
      providers: {anthropic: {context_management: {«<<»: {edits: []}}}}
expect:
  - { is: warning yaml.read_differently, says: merge }
---
name: words that are strings in YAML 1.2
append:
  agents/agent.yaml: |
    description: no
    phases: [on, off, y, nULL]
expect: []
---
name: anchors and aliases
append:
  agents/agent.yaml: |
    tools: &tools [read, bash]
    phases: *tools
expect: []
---
name: a fault behind an alias is reported once
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "crm", "tools": {"include": ["search", "update"]}}]}}}
append:
  agents/agent.yaml: |
    mcp:
      mode: tools
      servers:
        crm: {include: &names [«"sea*"»], defer: *names}
expect:
  - error agent.mcp_selector_invalid
---
name: an unknown tag
append:
  agents/agent.yaml: |
    description: «!include» notes.md
expect:
  - warning yaml.read_differently
---
name: prose cut short by a hash
append:
  agents/agent.yaml: |
    system_instructions:
      content: Post to «#releases and never to customers.»
expect:
  - { is: warning yaml.text_truncated, says: '"Post to"', fix: unsafe }
fixed:
  agents/agent.yaml: |
    name: agent
    ai:
      model: anthropic/claude-sonnet-4-6
    system_instructions:
      content: "Post to #releases and never to customers."
---
name: evident comments, and hashes that are safe
append:
  agents/agent.yaml: |
    description: Answers questions. # keep it short
    system_instructions: {content: "Post to #releases."}
    phases:
      - plan #first
expect: []

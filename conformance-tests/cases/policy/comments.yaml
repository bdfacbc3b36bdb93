name: a comment on or above a line silences that line alone
append:
  agents/agent.yaml: |
    tools:
      - crm # recipe-check-ignore agent.tool_unknown: the host adds it
      - «erp»
      # recipe-check-ignore agent.tool_unknown
      - wiki
      - «mail_merge»
expect: [warning agent.tool_unknown, warning agent.tool_unknown]
---
name: several codes, in one comment or in a stack, with CRLF
files:
  agents/agent.yaml: "# recipe-check-ignore agent.tool_unknown, agent.model.provider_misspelt\r\n{name: agent, ai: {model: antropic/claude}, tools: [crm]}\r\n"
  agents/b.yaml: "# recipe-check-ignore agent.tool_unknown\r\n# recipe-check-ignore agent.model.provider_misspelt\r\n{name: b, ai: {model: antropic/claude}, tools: [crm]}\r\n"
expect: []
---
name: a comment that silences nothing
append:
  agents/agent.yaml: |
    # recipe-check-ignore «agent.tool_unknown»
    tools: [read] # recipe-check-ignore «agent.tool_unknwon»
    # «recipe-check-ignore» because I say so
expect:
  - { is: warning config.ignore_unused, says: on line 5 }
  - { is: warning config.ignore_unused, says: did you mean "agent.tool_unknown"? }
  - { is: warning config.ignore_unused, says: names no code }
---
name: no comment silences an error
append:
  agents/agent.yaml: |
    subagents: [«gone»] # recipe-check-ignore «agent.subagent_missing»
expect:
  - error agent.subagent_missing
  - { is: warning config.ignore_unused, says: cannot be silenced }
---
name: a caller can ignore all comments
options: { recipeConfig: false }
append:
  agents/agent.yaml: |
    # recipe-check-ignore no.such_rule
    tools: [«crm»] # recipe-check-ignore agent.tool_unknown
expect: [warning agent.tool_unknown]
---
name: text is no comment
append:
  agents/agent.yaml: |
    description: |
      # recipe-check-ignore agent.tool_unknown
    tools: [«crm»]
expect: [warning agent.tool_unknown]
---
name: a comment is not called unused while a rule cannot run
files:
  agents/b.yaml: |
    name: b
    from: «gone»
    # recipe-check-ignore agent.skills_unreachable
    tools: []
expect: [error agent.from_missing]
---
name: comments in code and in Markdown
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["own.ts"]}}
  own.ts: |
    // recipe-check-ignore «agent.tool_unknown»
    export default function () {}
  prompts/hello.md: |
    Say hello. <!-- recipe-check-ignore «agent.tool_unknown» -->
expect: [warning config.ignore_unused, warning config.ignore_unused]

name: the last entry that covers a path sets the level, whatever the recipe says
options:
  policy:
    rules:
      agent.tool_unknown:
        - level: error
        - { level: warning, paths: ["agents/old-*"] }
        - { level: "off", paths: [drafts/] }
files:
  package.json: |
    {"name": "demo", "pi": {"agents": ["agents", "drafts"]}, "recipeCheck": {"rules": {"agent.tool_unknown": "off"}}}
  agents/old-one.yaml: |
    name: old-one
    from: agent
    tools: [«crm»] # recipe-check-ignore «agent.tool_unknown»
  drafts/new.yaml: |
    name: new
    from: agent
    tools: [crm]
append:
  agents/agent.yaml: |
    tools: [«crm»]
expect: [error agent.tool_unknown, warning agent.tool_unknown, warning config.ignore_unused]
---
name: more hits than a Report holds, of a rule that the recipe turns off
files:
  package.json: |
    {"name": "demo", "pi": {}, "recipeCheck": {"rules": {"agent.tool_unknown": "off"}}}
  agents/z.yaml: |
    name: z
    from: «gone»
append:
  agents/agent.yaml: |
    tools: [⟦10005×t{n}, ⟧read]
expect: [error agent.from_missing]
---
name: more hits than a Report holds, of a rule that the policy turns off
options: { policy: { rules: { agent.tool_unknown: "off" } } }
append:
  agents/agent.yaml: |
    tools: [⟦10005×t{n}, ⟧read]
expect: []

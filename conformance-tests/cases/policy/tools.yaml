name: a denied tool is reported where it is granted, and not on each heir
options: { policy: { tools: { deny: [bash] } } }
append:
  agents/agent.yaml: |
    from: base
files:
  agents/base.yaml: |
    name: base
    ai: {model: openai/gpt-5}
    tools: [read, «bash»]
  agents/heir{1..3}.yaml: |
    name: heir{n}
    from: base
expect:
  - { is: error policy.tool, says: the policy denies the tool "bash" }
---
name: a base can be launched, even if every heir has other tools
options: { policy: { tools: { deny: [bash] } } }
append:
  agents/agent.yaml: |
    from: base
    tools: [read]
files:
  agents/base.yaml: |
    name: base
    ai: {model: openai/gpt-5}
    tools: [«bash»]
expect: [error policy.tool]
---
name: a subagent's tool
options: { policy: { tools: { deny: [bash] } } }
append:
  agents/agent.yaml: |
    subagents: [helper]
files:
  agents/helper.yaml: |
    name: helper
    description: Helps.
    ai: {model: openai/gpt-5}
    tools: [«bash»]
expect: [error policy.tool]
---
name: a wildcard
options: { policy: { tools: { deny: [bash] } } }
append:
  agents/agent.yaml: |
    tools: {include: [«"*"»]}
expect:
  - { is: error policy.tool, says: '"*" grants "bash"' }
---
name: a wildcard less what is denied
options: { policy: { tools: { deny: [bash] } } }
append:
  agents/agent.yaml: |
    tools: {include: ["*"], exclude: [bash]}
expect: []
---
name: a wildcard takes in the host's own tools
options: { policy: { hostTools: [crm], tools: { deny: [crm] } } }
append:
  agents/agent.yaml: |
    tools: {include: [«"*"»]}
expect: [error policy.tool]
---
name: padding, an escape and an alias hide nothing
options: { policy: { tools: { deny: [bash] } } }
append:
  agents/agent.yaml: |
    description: &shell bash
    tools: [«*shell»]
files:
  agents/b.yaml: |
    name: b
    ai: {model: openai/gpt-5}
    tools: [«" \x62ash "»]
expect: [error policy.tool, error policy.tool]
---
name: neither settings nor a comment silence a breach
options: { policy: { tools: { deny: [bash] } } }
append:
  agents/agent.yaml: |
    tools: [«bash»] # recipe-check-ignore «policy.tool»
files:
  package.json: |
    {"name": "demo", "pi": {}, "recipeCheck": {"rules": {«"policy.tool"»: "off"}}}
expect: [error policy.tool, warning config.ignore_unused, warning config.rule_not_warning]
---
name: another edition
base: "0.13"
options: { policy: { tools: { deny: [bash] } } }
files:
  agents/b.yaml: |
    from: agent
    name: b
    tools: [«bash»]
expect: [error policy.tool]
---
name: an installed dependency's agent
options: { policy: { tools: { deny: [bash] } } }
files:
  package.json: |
    {"name": "demo", "dependencies": {"kit": "^1"}, "pi": {"agents": ["agents", "node_modules/kit/agents"]}}
  pnpm-lock.yaml: { content: null }
  node_modules/kit/package.json: |
    {"name": "kit"}
  node_modules/kit/agents/shell.yaml: |
    name: shell
    ai: {model: openai/gpt-5}
    tools: [«bash»]
expect: [error policy.tool]
---
name: the agents of a dependency that is not installed
options: { policy: { tools: { deny: [bash] }, rules: { agent.agent_unverified: "off" } } }
files:
  package.json: |
    {"name": "demo", "dependencies": {"kit": "^1"}, "pi": {"agents": ["agents", «"node_modules/kit/agents"»]}}
  pnpm-lock.yaml: { content: null }
expect: [error policy.undecidable]
---
name: an allow list, given as text, with a denial that wins
options:
  policy: |
    tools:
      allow: [read, "*i*"]
      deny: [write]
append:
  agents/agent.yaml: |
    tools: [read, edit, «write», «grep»]
expect:
  - { is: error policy.tool, says: denies }
  - { is: error policy.tool, says: 'it allows only "read" and "*i*"' }
---
name: an empty allow list allows nothing
options: { policy: { tools: { allow: [] } } }
append:
  agents/agent.yaml: |
    tools: [«read»]
expect: [error policy.tool]
---
name: denying the tool that delegates
options: { policy: { tools: { deny: [agent] } } }
append:
  agents/agent.yaml: |
    «subagents»: [helper]
files:
  agents/helper.yaml: |
    name: helper
    description: Helps.
    ai: {model: openai/gpt-5}
expect: [error policy.tool]
---
name: a tool of the host is no warning, and any other unknown tool is an error
options: { policy: { hostTools: [crm_lookup] } }
append:
  agents/agent.yaml: |
    tools: [read, crm_lookup, «crm_lokup_», own]
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["own.ts"]}}
  own.ts: |
    export default function (pi) { pi.registerTool({ name: "own", parameters: {}, execute() {} }); }
expect: [error policy.tool_unknown]
---
name: a tool that only running the code could find
options: { policy: { hostTools: [crm_lookup] } }
append:
  agents/agent.yaml: |
    tools: [«own»]
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["own.ts"]}}
  own.ts: |
    export default function (pi) { pi.registerTool({ name: process.env.NAME, parameters: {}, execute() {} }); }
expect: [error policy.undecidable]
---
name: a denial of bash covers Pi's other shell
options: { policy: { tools: { deny: [bash] } } }
files:
  agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
    tools: [read, «powershell»]
expect: [error policy.tool]
---
name: unless the policy allows that one by name
options: { policy: { tools: { allow: ["*", powershell], deny: [bash] } } }
files:
  agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
    tools: [read, powershell]
expect: []
---
name: a model that brings its own web search gets round a list of allowed tools
options: { policy: { tools: { allow: [read] } } }
files:
  agents/agent.yaml: |
    name: agent
    ai: {model: «openrouter/openai/gpt-5:online»}
    tools: [read]
expect:
  - { is: error policy.undecidable, says: searches the web }
---
name: unless the policy allows that model by name
options: { policy: { tools: { allow: [read] }, models: { allow: ["*", "openrouter/openai/gpt-5:online"] } } }
files:
  agents/agent.yaml: |
    name: agent
    ai: {model: openrouter/openai/gpt-5:online}
    tools: [read]
expect: []

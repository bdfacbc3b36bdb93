name: a required judge that waits for a tool which nothing provides
options: { policy: { judges: [refund-justified] } }
files:
  judges/refund-justified.yaml: |
    name: refund-justified
    instructions: Was it right?
    llm: {model: gpt-5}
    on: [{event: tool, match: {name: «issue_refund»}}]
expect:
  - { is: error policy.judge_silent, says: '"refund-justified"' }
---
name: other ways never to apply
options: { policy: { judges: [a, b, c, d, e] } }
files:
  judges/a.yaml: |
    name: a
    instructions: Was it right?
    llm: {model: gpt-5}
    on: [{event: tool, match: {name: «bash»}}]
  judges/b.yaml: |
    name: b
    instructions: Was it right?
    llm: {model: gpt-5}
    on: [{event: tool, match: {name: «/refund|credit/»}}]
  judges/c.yaml: |
    name: c
    instructions: Was it right?
    llm: {model: gpt-5}
    on: [{event: message, match: {role: «customer»}}]
  judges/d.yaml: |
    name: d
    instructions: Was it right?
    llm: {model: gpt-5}
    on: [{event: message, match: {body: «refund»}}]
  judges/e.yaml: |
    name: e
    instructions: Was it right?
    llm: {model: gpt-5}
    on: [{event: tool, match: {name: «[]»}}]
expect:
  - { is: error policy.judge_silent, says: no agent is known to have such a tool }
  - error policy.judge_silent
  - error policy.judge_silent
  - error policy.judge_silent
  - error policy.judge_silent
---
name: required judges that can apply
options: { policy: { judges: [a, b, c, d], hostTools: [crm_refund] } }
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "desk", "tools": {"include": ["close_ticket"]}}]}}}
  judges/a.yaml: |
    name: a
    instructions: Was it right?
    llm: {model: gpt-5}
    on: [{event: tool, match: {name: crm_refund}}]
  judges/b.yaml: |
    name: b
    instructions: Was it right?
    llm: {model: gpt-5}
    on: [{event: tool, match: {name: /^CRM_(refund|credit)$/i}}]
  judges/c.yaml: |
    name: c
    instructions: Was it right?
    llm: {model: gpt-5}
    on: [{event: tool, match: {name: close_ticket}}]
  judges/d.yaml: |
    name: d
    instructions: Was it right?
    llm: {model: gpt-5}
    on: [{event: tool, match: {name: bash}}, {event: feedback}]
append:
  agents/agent.yaml: |
    tools: [crm_refund]
    mcp: {mode: tools, servers: {desk: {include: ["*"]}}}
expect: []
---
name: a judge is required, and the only one never applies
options: { policy: { judges: required } }
files:
  judges/a.yaml: |
    name: a
    instructions: Was it right?
    llm: {model: gpt-5}
    on: [{event: tool, match: {name: «write»}}]
expect: [error policy.judge_silent]

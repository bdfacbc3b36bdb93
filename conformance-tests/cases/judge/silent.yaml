name: near misses of a tool, a role and a sentiment
files:
  judges/j.yaml: |
    name: j
    instructions: Was it right?
    llm: {model: gpt-5}
    on:
      - {event: tool, match: {name: «raed»}}
      - {event: tool, match: {name: [edit, «Bash»]}}
      - {event: message, match: {role: «assistent»}}
      - {event: feedback, match: {sentiment: «negitive»}}
expect:
  - { is: warning judge.on.value_misspelt, says: '"read"', fix: unsafe }
  - { is: warning judge.on.value_misspelt, says: '"bash"' }
  - { is: warning judge.on.value_misspelt, says: '"assistant"' }
  - { is: warning judge.on.value_misspelt, says: '"negative"' }
---
name: a near miss of an extension's tool
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["tools.ts"]}}
  tools.ts: |
    export default (pi) => {
      pi.registerTool({ name: "lookup_order", parameters: {}, execute() {} });
    };
  judges/j.yaml: |
    name: j
    instructions: Was it right?
    llm: {model: gpt-5}
    on:
      - {event: tool, match: {name: «lookup_orders»}}
      - {event: tool, match: {name: lookup_order}}
expect:
  - { is: warning judge.on.value_misspelt, says: '"lookup_order"' }
---
name: names that a host or a server may have
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "a", "tools": {"include": ["head"]}}]}}}
  judges/j.yaml: |
    name: j
    instructions: Was it right?
    llm: {model: gpt-5}
    on:
      - {event: tool, match: {name: shell}}
      - {event: tool, match: {name: head}}
      - {event: tool, match: {name: /raed/}}
      - {event: feedback, match: {name: raed, sentiment: mixed}}
expect: []
---
name: regexes without their slashes
files:
  judges/j.yaml: |
    name: j
    instructions: Was it right?
    llm: {model: gpt-5}
    on:
      - {event: message, match: {text: «refund|invoice»}}
      - {event: message, match: {text: «'^Dear .*'»}}
      - {event: tool, match: {args.command: «pytest|jest»}}
expect:
  - { is: warning judge.on.regex_unmarked, says: "/refund|invoice/", fix: unsafe }
  - warning judge.on.regex_unmarked
  - warning judge.on.regex_unmarked
---
name: plain text with marks in it
files:
  judges/j.yaml: |
    name: j
    instructions: Was it right?
    llm: {model: gpt-5}
    on:
      - {event: message, match: {text: a | b}}
      - {event: message, match: {text: Really (yes)?}}
      - {event: tool, match: {args.command: cat a.txt|wc}}
      - {event: tool, match: {args.pattern: '^a|b.*'}}
expect: []
---
name: near misses of a provider
files:
  judges/j.yaml: |
    name: j
    instructions: Was it right?
    ai: {model: «antropic/claude-haiku-4-5»}
  judges/k.yaml: |
    name: k
    instructions: x
    llm: {provider: «opnai», model: gpt-5}
expect:
  - { is: warning judge.provider_misspelt, says: "anthropic/claude-haiku-4-5", fix: unsafe }
  - { is: warning judge.provider_misspelt, says: '"openai"' }
---
name: models that go to the wrong provider
files:
  judges/j.yaml: |
    name: j
    instructions: Was it right?
    llm: {model: «anthropic/claude-haiku-4-5»}
  judges/k.yaml: |
    name: k
    instructions: x
    llm: {model: «claude-haiku-4-5»}
  judges/l.yaml: |
    name: l
    instructions: x
    llm: {provider: anthropic, model: «anthropic/claude-haiku-4-5»}
expect:
  - { is: warning judge.llm.model_misrouted, says: "provider: anthropic" }
  - { is: warning judge.llm.model_misrouted, says: "default provider" }
  - { is: warning judge.llm.model_misrouted, says: "model: claude-haiku-4-5" }
---
name: gateways and local endpoints take any model
options: { edition: "0.27" }
files:
  judges/j.yaml: |
    name: j
    instructions: Was it right?
    llm: {provider: openrouter, model: anthropic/claude-haiku-4-5}
  judges/k.yaml: |
    name: k
    instructions: x
    llm:
      model: openai/gpt-oss-20b
      local: {base_url: 'http://localhost:8000/v1', api_key_env: KEY}
  judges/l.yaml: |
    name: l
    instructions: x
    llm: {provider: acme, model: claude-haiku-4-5}
expect: []
---
name: a tool that nothing provides
files:
  judges/j.yaml: |
    name: j
    instructions: Was it right?
    llm: {model: gpt-5}
    on: [{event: tool, match: {name: «issue_refund»}}, {event: tool, match: {name: «glob»}}]
expect:
  - { is: warning judge.on.tool_unknown, says: '"issue_refund"' }
  - { is: warning judge.on.tool_unknown, says: did you mean "find"?, fix: unsafe }
---
name: a server that may have any tool
files:
  package.json: |
    {"name": "demo", "pi": {"mcp": {"servers": [{"id": "a", "tools": {"include": ["*"]}}]}}}
  judges/j.yaml: |
    name: j
    instructions: Was it right?
    llm: {model: gpt-5}
    on: [{event: tool, match: {name: issue_refund}}]
expect: []

name: URL passwords with marks that templates use too
files:
  .pi/mcp.local.example.json: |
    {"otherPlace": {
      "a": {"url": "«https://bob:p%40ssw0rdQz@a.test/mcp»"},
      "b": {"url": "«https://bob:Tr0ub4dor$3x@b.test/mcp»"},
      "c": {"url": "«https://bob:st*r9wars@c.test/mcp»"},
      "d": {"url": "«https://bob:ab/cd+9ef@d.test/mcp»"}
    }}
  SYSTEM.md: Use postgres://admin:$ecret1Pw@db.test/x or redis://:exchange99@cache.test.
expect:
  [
    { is: error package.credential_literal },
    { is: error package.credential_literal },
    { is: error package.credential_literal },
    { is: error package.credential_literal },
  ]
hides: [ssw0rdQz, Tr0ub4dor, r9wars, cd+9ef, ecret1Pw, exchange99]
---
name: variables in place of a URL's password, and an "@" in its path
files:
  .pi/mcp.local.example.json: |
    {"otherPlace": {
      "a": {"url": "https://bob:${PASSWORD}@a.test/mcp"}, "b": {"url": "https://bob:$DB_PASS@b.test/mcp"},
      "c": {"url": "https://bob:%PASS%@c.test/mcp"}, "d": {"url": "https://bob:****@d.test/mcp"},
      "e": {"url": "https://bob:<password>@e.test/mcp"}, "f": {"url": "https://f.test:8443/@scope/mcp"}
    }}
expect: []
---
name: no fix repeats a header that stands in a block of instructions
append:
  agents/agent.yaml: |
    system_instructions: «|»
      Call the API with
      Authorization: Bearer 9f8e7d6c5b4a
expect:
  - { is: error agent.system_instructions_invalid, fix: none }
hides: [9f8e7d6c5b4a]
---
name: variables beside a fault and in it
append:
  agents/agent.yaml: |
    # export OPENAI_API_KEY=hunter22
    «AWS_SECRET_ACCESS_KEY=wJalrXUtnFEMI/K7MDENG/bPxRfiCY»
expect: [error agent.yaml_malformed]
hides: [hunter22, wJalr, K7MDENG, bPxRfiCY]
---
name: a masked prompt keeps what is no credential
files:
  SYSTEM.md: "Password: ask the user. Send `Authorization: Bearer $TOKEN`, or curl --password hunter22 now."
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
      local: {base_url: "https://llm.example", api_key_env: MY_LOCAL_LLM_API_KEY}
expect: []
answers:
  resolve:
    - mask: true
      gives:
        systemPrompt.text: "Password: ask the user. Send `Authorization: Bearer $TOKEN`, or curl --password [redacted] now."
        judges.0.definition.llm.local.api_key_env: MY_LOCAL_LLM_API_KEY

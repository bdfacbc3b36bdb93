name: credentials are masked on request, in prompts, options and descriptions
append:
  agents/agent.yaml: |2
      options: {metadata: {team_secret: hunter-one, team: blue}}
    description: Reads https://ann:hunter-two@example.com/a.
    system_instructions:
      content: |
        First line, about ann.
        Fetch https://ann:hunter-three@example.com/b and stop.
files:
  SYSTEM.md: "Sign in with sk-a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6.\n"
  .gitignore: «SYSTEM.md»
  package.json: '{"name": "demo", "private": true, "pi": {}}'
expect: [warning package.files_uncommitted]
hides: [hunter-one, hunter-two, hunter-three, sk-a1b2c3]
answers:
  resolve:
    - mask: true
      gives:
        masked: true
        modelConfig.streamOptions.metadata: { team_secret: "[redacted]", team: blue }
        agent.description: Reads https://[redacted]@example.com/a.
        systemPrompt.text: |-
          Sign in with [redacted].

          First line, about ann.
          Fetch https://[redacted]@example.com/b and stop.
---
name: a secret stays masked under another key
append:
  agents/agent.yaml: |2
      options: {metadata: {team_secret: &shared "hunter\x2dfour", note: *shared}}
expect: []
hides: [hunter]
answers:
  resolve:
    - mask: true
      gives: { modelConfig.streamOptions.metadata: { team_secret: "[redacted]", note: "[redacted]" } }
---
name: the tools of a server whose name ends like a secret's are shown
append:
  agents/agent.yaml: |
    mcp: {mode: tools, servers: {hockey: {include: [scores]}}}
files:
  package.json: '{"name": "demo", "pi": {"mcp": {"servers": [{"id": "hockey", "tools": {"include": ["*"]}}]}}}'
expect: []
answers:
  resolve:
    - mask: true
      gives: { masked: false, mcpTools.0.include: [scores] }
---
name: options and URLs that only look like credentials stay as written
append:
  agents/agent.yaml: |2
      options: {prompt_cache_key: research-team-briefs, stop_token: END, metadata: {env: prod}}
    system_instructions:
      content: Clone ssh://deploy@host/repo, or use postgres://USER:PASSWORD@db.
expect: []
answers:
  resolve:
    - mask: true
      gives: { masked: false }
---
name: values are true unless masking is asked for
append:
  agents/agent.yaml: |2
      options: {metadata: {team_secret: hunter-one}}
files:
  SYSTEM.md: "The test database is postgres://postgres:postgres@localhost.\n"
expect: []
answers:
  resolve:
    - gives:
        masked: false
        systemPrompt.text: The test database is postgres://postgres:postgres@localhost.
        modelConfig.streamOptions.metadata.team_secret: hunter-one
    - mask: true
      gives: { masked: true, systemPrompt.text: "The test database is postgres://[redacted]@localhost." }
---
name: a warning on its line masks no id
append:
  agents/agent.yaml: |
    description: Watches board a1b2c3d4e5f6g7h8 in «#releases»
expect: [warning yaml.text_truncated]
answers:
  resolve:
    - mask: true
      gives: { masked: false, agent.description: Watches board a1b2c3d4e5f6g7h8 in }

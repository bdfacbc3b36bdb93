name: a misspelt exclusion leaves the tool allowed
append: { agents/agent.yaml: "tools: {include: ['*'], exclude: [«Bash», write]}\n" }
expect:
  - { is: warning agent.exclude_misspelt, says: '"bash" stays allowed', fix: unsafe }
---
name: a misspelt exclusion of an MCP tool, beside one of a tool that is not offered
files:
  package.json: '{"name": "demo", "pi": {"mcp": {"servers": [{"id": "git", "tools": {"include": ["search", "delete_repo"]}}]}}}'
append:
  { agents/agent.yaml: "mcp: {mode: tools, servers: {git: {include: ['*'], exclude: [«delete_rpeo», force_push]}}}\n" }
expect: [warning agent.exclude_misspelt]

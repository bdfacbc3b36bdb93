# The sound recipes that cases start from.

latest:
  options: { edition: latest }
  files:
    package.json: |
      {"name": "demo", "pi": {}}
    agents/agent.yaml: |
      name: agent
      ai:
        model: anthropic/claude-sonnet-4-6

"0.13":
  options: { edition: "0.13" }
  files:
    package.json: |
      {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents/*.yaml"]}}
    agents/agent.yaml: |
      name: agent
      description: Answers questions.
      model:
        name: anthropic/claude-sonnet-4-6
        thinking_level: low
      tools: [read]
      system_instructions:
        content: Be brief.

none:
  options: {}
  files: {}

name: agent
description: Plans the research and writes the brief.
ai:
  model: anthropic/claude-sonnet-4-6
  thinking_level: medium
tools: [read, write]
skills: [cite-sources]
subagents: [researcher, reviewer]
system_instructions:
  content: |
    Split the question into parts and give each to the researcher.
    Write the brief to brief.md, then have the reviewer check it.

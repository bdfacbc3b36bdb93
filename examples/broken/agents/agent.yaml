name: agent
description: Writes a draft and has it reviewed.
ai:
  model: anthropic/claude-sonnet-4-6
  thinkingLevel: high
tools: [read, write]
subagents: [reveiwer]

name: agent
description: Reads a customer's mail and drafts the answer.
model:
  name: anthropic/claude-sonnet-4-6
  thinking_level: low
  temperature: 0.2
tools: [read, write]
subagents: [refunds]
system_instructions:
  mode: append
  content: Pass each request for money back to the refunds agent.

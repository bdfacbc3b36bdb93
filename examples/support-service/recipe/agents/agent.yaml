name: agent
description: Talks to one customer.
ai:
  model: anthropic/claude-sonnet-4-6
tools: [read, refund]

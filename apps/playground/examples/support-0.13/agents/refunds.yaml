name: refunds
from: agent
description: Decides whether an order can be refunded.
model:
  name: anthropic/claude-opus-4-6
  thinking_level: high
tools: [read]
skills: [refund-policy]
subagents: []
system_instructions:
  mode: append
  content: Answer yes or no, and quote the rule that decides it.

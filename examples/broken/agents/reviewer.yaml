name: reviewer
description: Reviews a draft.
ai:
  model: claude-sonnet-4-6
tools: [read]

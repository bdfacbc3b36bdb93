name: researcher
description: Finds sources for one question, and saves each under sources/.
ai:
  model: anthropic/claude-sonnet-4-6
  thinking_level: low
tools: [read, write]
skills: [cite-sources]
mcp:
  mode: tools
  servers:
    library:
      include: [search, fetch_document]
system_instructions:
  content: |
    Search the library. Save each document that you rely on under sources/,
    and answer with the passages that bear on the question.

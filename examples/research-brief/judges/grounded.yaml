name: grounded
description: Does every claim of the brief rest on a cited source?
on:
  - event: message
    match:
      role: assistant
instructions: |
  Pass the answer only if each factual claim names the source that it comes from.
llm:
  model: gpt-5

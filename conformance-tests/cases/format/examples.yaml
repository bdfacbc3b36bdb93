name: a recipe like the format's own example needs no flags
base: none
files:
  package.json: |
    {
      "name": "harbour-briefs",
      "version": "2.1.0",
      "description": "Looks into a port and writes a brief with sources.",
      "keywords": ["left", "to", "npm"],
      "pi": {
        "agents": ["agents/*.yaml"],
        "skills": ["skills/**/SKILL.md"],
        "extensions": ["extensions/*.ts"],
        "prompts": ["prompts/*.md"]
      }
    }
  SYSTEM.md: |
    You write about shipping.
  agents/agent.yaml: |
    name: agent
    description: Writes a brief with sources.
    model:
      name: openrouter/anthropic/claude-sonnet-4.5
      thinking_level: high
    tools: [read, bash]
    skills: [digging]
    subagents: [checker]
    «extensions»:
      include: [footnotes]
    system_instructions:
      mode: append
      content: Check each figure.
  agents/checker.yaml: |
    name: checker
    from: agent
    subagents: []
  skills/digging/SKILL.md: |
    ---
    name: digging
    description: House rules.
    ---
  extensions/footnotes.ts: |
    export default function () {}
  prompts/brief.md: |
    Write a brief on $1.
expect:
  - warning edition.outdated
edition: "0.13"
resources: { agents: 2, extensions: 1, prompts: 1, skills: 1 }
---
name: a recipe like the format's own example is clean under 0.13
base: "0.13"
files:
  package.json: |
    {
      "name": "harbour-briefs",
      "version": "2.1.0",
      "description": "Looks into a port and writes a brief with sources.",
      "pi": {
        "agents": ["agents/*.yaml"],
        "skills": ["skills/**/SKILL.md"],
        "extensions": ["extensions/*.ts"],
        "prompts": ["prompts/*.md"]
      }
    }
  agents/agent.yaml: |
    name: agent
    description: Writes a brief with sources.
    model:
      name: openrouter/anthropic/claude-sonnet-4.5
      thinking_level: high
    tools: [read, bash]
    skills: [digging]
    subagents: [checker]
    extensions:
      include: [footnotes]
    system_instructions:
      mode: append
      content: Check each figure.
  agents/checker.yaml: |
    name: checker
    from: agent
    subagents: []
  skills/digging/SKILL.md: |
    ---
    name: digging
    description: House rules.
    ---
  extensions/footnotes.ts: |
    export default function () {}
  prompts/brief.md: |
    Write a brief on $1.
expect: []
---
name: judges like the format's own examples need no flags
base: "0.13"
options: { edition: auto }
files:
  judges/brief.yaml: |
    judge: brief
    instructions: |
      Say whether the answer was short.
    llm:
      model: gpt-5
  judges/full.yml: |
    judge: polite
    description: Was the answer polite?
    on:
      - event: message
        match:
          role: user
          text: /cancel|complain/i
      - event: tool
        match:
          name: shell
          args.command: /vitest/i
      - event: feedback
        match:
          sentiment: positive
    instructions: |
      Say whether the answer was polite.
    llm:
      provider: openai
      model: gpt-5
      request:
        temperature: 0
        max_tokens: 512
        reasoning_effort: low
      transport:
        timeout_ms: 30000
        max_retries: 1
        max_retry_delay_ms: 2000
      local:
        base_url: https://api.openai.com/v1
        api_key_env: OPENAI_API_KEY
expect: []
edition: "0.13"
resources: { agents: 1, extensions: 0, judges: 2, prompts: 0, skills: 0 }
---
name: judges like the format's own examples are clean under 0.13
base: "0.13"
files:
  judges/brief.yaml: |
    judge: brief
    instructions: |
      Say whether the answer was short.
    llm:
      model: gpt-5
  judges/full.yml: |
    judge: polite
    description: Was the answer polite?
    on:
      - event: message
        match:
          role: user
          text: /cancel|complain/i
      - event: tool
        match:
          name: shell
          args.command: /vitest/i
      - event: feedback
        match:
          sentiment: positive
    instructions: |
      Say whether the answer was polite.
    llm:
      provider: openai
      model: gpt-5
      request:
        temperature: 0
        max_tokens: 512
        reasoning_effort: low
      transport:
        timeout_ms: 30000
        max_retries: 1
        max_retry_delay_ms: 2000
      local:
        base_url: https://api.openai.com/v1
        api_key_env: OPENAI_API_KEY
expect: []
edition: "0.13"
resources: { agents: 1, extensions: 0, judges: 2, prompts: 0, skills: 0 }

name: a recipe that uses most of the format
files:
  package.json: |
    {
      "name": "harbour-briefs",
      "version": "2.1.0",
      "description": "Looks into a port.",
      "pi": {
        "agents": ["agents/*.yaml"],
        "skills": ["skills/**/SKILL.md"],
        "extensions": ["extensions/*.ts", "extensions/web"],
        "prompts": ["prompts/*.md"],
        "mcp": {
          "manifests": ["mcp/crm.json"],
          "servers": [
            {"id": "crm", "required": true, "tools": {"include": ["search", "update"]}},
            {"id": "wiki", "tools": {"include": ["*"], "exclude": ["delete"]}}
          ]
        }
      }
    }
  SYSTEM.md: |
    You write about shipping.
  agents/agent.yaml: |
    name: agent
    description: Writes a brief.
    ai:
      model: openrouter/anthropic/claude-sonnet-4.5
      thinking_level: high
      options: {temperature: 0.2, max_tokens: 4096}
      providers:
        openrouter: {routing: {order: [anthropic]}}
        anthropic: {betas: [one], context_management: {edits: []}}
    session:
      steering_mode: all
      tool_execution: parallel
      retry: {enabled: true, max_retries: 2, provider: {timeout_ms: 1000}}
      compaction: {enabled: true, reserve_tokens: 100}
      images: {auto_resize: false}
    tools: [read, bash]
    skills: [digging]
    subagents: [checker]
    mcp:
      mode: tools
      servers:
        crm: {include: [search, update], defer: ["*"], eager: [search]}
        wiki: {include: ["*"], exclude: [edit]}
    system_instructions:
      mode: append
      content: Check each figure.
  agents/checker.yaml: |
    name: checker
    from: agent
    ai: {thinking_level: low}
    subagents: []
    skills: [style]
  skills/digging/SKILL.md: |
    ---
    name: digging
    description: House rules.
    ---
  skills/house/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
  extensions/footnotes.ts: |
    export default function () {}
  extensions/web/index.ts: |
    export default function () {}
  prompts/brief.md: |
    Write a brief on $1.
  mcp/crm.json: |
    {"servers": [{"id": "crm", "base_url": "https://crm.example/mcp", "tools": [{"name": "search"}]}]}
  judges/helpful.yaml: |
    name: helpful
    instructions: Was it right?
    llm:
      model: gpt-5
expect: []
---
name: a recipe of conventional folders, with a model block, a channel and Python
files:
  package.json: |
    {
      "name": "harbour-desk",
      "dependencies": {"@introspection-ai/recipe-channel-slack": "1.0.0"},
      "pi": {
        "extensions": ["extensions"],
        "channels": [{"provider": "slack", "commands": ["reply", "read"], "requireReply": true}],
        "runtime": {"python": {"project": "py", "lockfile": "py/uv.lock", "version": ">=3.12", "imports": ["os"]}}
      }
    }
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
  py/uv.lock: |
    version = 1
  agents/agent.yaml: |
    name: agent
    from: base
    subagents: [base]
    system_instructions: {mode: replace, content: Be brief.}
  agents/base.yml: |
    name: base
    model:
      name: openrouter/openai/gpt-5
      thinking_level: off
      temperature: 1
      max_tokens: 100
      timeout_ms: 1000
      max_retries: 0
      providers: {openrouter: {routing: {only: [openai], zdr: true}}}
    tools: [read, channels]
    skills: [style]
  skills/team/style/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
  extensions/a.ts: |
    export default function () {}
  prompts/brief.md: |
    Write a brief.
expect: []

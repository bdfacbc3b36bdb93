name: a channel that an agent uses
files:
  package.json: |
    {"name": "demo", "pi": {"channels": [{"provider": "slack", "commands": ["reply", "read"]}]}}
append:
  agents/agent.yaml: |
    tools: [channels]
expect: []
---
name: an unknown command
files:
  package.json: |
    {"name": "demo", "pi": {"channels": [{"provider": "slack", "commands": [«"replay"»]}]}}
append:
  agents/agent.yaml: |
    tools: [channels]
expect:
  - { is: error pi.channels_invalid, says: '"reply"' }
---
name: a provider with no package
files:
  package.json: |
    {"name": "demo", "pi": {"channels": [{"provider": «"teams"»}]}}
expect:
  - { is: error pi.channels_invalid, says: recipe-channel-teams }
---
name: a command that Slack lacks
files:
  package.json: |
    {"name": "demo", "pi": {"channels": [{"provider": "slack", "commands": ["reply", «"attach"»]}]}}
expect:
  - error pi.channels_command_unsupported
---
name: no reply command while a reply is required by default
files:
  package.json: |
    {"name": "demo", "pi": {"channels": [{"provider": "slack", "commands": «["send"]»}]}}
append:
  agents/agent.yaml: |
    tools: [channels]
expect:
  - { is: error pi.channels_reply_unavailable, fix: unsafe }
---
name: no reply command and none required
files:
  package.json: |
    {"name": "demo", "pi": {"channels": [{"provider": "slack", "commands": ["send"], "requireReply": false}]}}
append:
  agents/agent.yaml: |
    tools: [channels]
expect: []
---
name: a required reply that the default agent cannot give
files:
  package.json: |
    {"name": "demo", "pi": {"channels": [{"provider": "slack", "requireReply": true}]}}
append:
  agents/agent.yaml: |
    «tools»: [read]
expect:
  - error pi.channels_reply_unavailable
---
name: a required reply that another agent cannot give
files:
  package.json: |
    {"name": "demo", "pi": {"channels": [{"provider": "slack", "requireReply": true}]}}
  agents/helper.yaml: |
    name: helper
    from: agent
    «tools»: [read]
append:
  agents/agent.yaml: |
    tools: [channels]
expect:
  - warning pi.channels_reply_unavailable
---
name: no commands for an agent that lists the tool
files:
  package.json: |
    {"name": "demo", "pi": {"channels": [{"provider": "slack", "commands": «[]»}]}}
append:
  agents/agent.yaml: |
    tools: [channels]
expect:
  - error pi.channels_conflict
---
name: two providers of one tool
files:
  package.json: |
    {
      "name": "demo",
      "dependencies": {"@introspection-ai/recipe-channel-teams": "1.0.0"},
      "pi": {"channels": [{"provider": "slack"}, {"provider": «"teams"»}]}
    }
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
append:
  agents/agent.yaml: |
    tools: [channels]
expect:
  - error pi.channels_conflict

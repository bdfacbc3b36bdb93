name: the smallest recipe
expect: []
resources: { agents: 1, extensions: 0, prompts: 0, skills: 0 }
---
name: an agent file whose text was not supplied
files:
  agents/agent.yaml: { content: null }
expect:
  - error agent.unreadable in agents/agent.yaml
---
name: an agent file that is not UTF-8
files:
  agents/agent.yaml: { unreadable: encoding }
expect:
  - { is: error agent.unreadable in agents/agent.yaml, says: UTF-8 }
---
name: a list in place of an agent
files:
  agents/agent.yaml: |
    «- name: agent»
expect:
  - error agent.invalid
---
name: an empty agent file
files:
  agents/agent.yaml: "«»"
expect:
  - error agent.invalid
---
name: a misspelt key
append:
  agents/agent.yaml: |
    «system_instruction»:
      content: Be brief.
expect:
  - { is: error agent.key_unknown, says: did you mean "system_instructions"?, fix: unsafe }
---
name: a key that is like no other
append:
  agents/agent.yaml: |
    «colour»: blue
expect:
  - { is: error agent.key_unknown, fix: none }
---
name: an agent with no name
files:
  agents/agent.yaml: |
    «ai: {model: openai/gpt-5}»
expect:
  - error agent.name_missing
fixed:
  agents/agent.yaml: |
    name: agent
    ai: {model: openai/gpt-5}
---
name: an agent with no name is named after its file under 0.13
base: "0.13"
files:
  agents/helper.yaml: |
    «from: agent»
expect:
  - { is: warning agent.name_missing, fix: safe }
---
name: a blank name
files:
  agents/agent.yaml: |
    name: «" "»
    ai: {model: openai/gpt-5}
expect:
  - error agent.name_missing
---
name: a name that is not kebab-case
files:
  agents/agent.yaml: |
    name: «Main_Agent»
    ai: {model: openai/gpt-5}
expect:
  - { is: error agent.name_invalid, says: '"main-agent"', fix: none }
---
name: a name that is a number
files:
  agents/agent.yaml: |
    name: «7»
    ai: {model: openai/gpt-5}
expect:
  - error agent.name_invalid
---
name: any name will do under 0.13
base: "0.13"
files:
  agents/Main_Agent.yaml: |
    name: Main_Agent
    from: agent
expect: []
---
name: two agents of one name
files:
  agents/copy.yaml: |
    name: «agent»
    ai: {model: openai/gpt-5}
expect:
  - { is: error agent.name_duplicate, related: [agents/agent.yaml] }
---
name: a file named after another agent under 0.13
base: "0.13"
files:
  agents/critic.yaml: |
    name: critic
    from: agent
  agents/writer.yaml: |
    name: «editor»
    from: agent
  agents/z.yaml: |
    name: writer
    from: agent
expect:
  - { is: error agent.name_alias_conflict, related: [agents/z.yaml] }
---
name: several agents and no default
files:
  package.json: |
    {"name": "demo", "pi": {"agents": «["agents"]»}}
  agents/agent.yaml: null
  agents/critic.yaml: |
    name: critic
    ai: {model: openai/gpt-5}
  agents/writer.yaml: |
    name: writer
    ai: {model: openai/gpt-5}
expect:
  - warning package.default_agent_missing
---
name: an only agent is the default under any name
files:
  agents/agent.yaml: null
  agents/writer.yaml: |
    name: writer
    ai: {model: openai/gpt-5}
expect: []
---
name: a description that is not a string
append:
  agents/agent.yaml: |
    description: «[a, b]»
expect:
  - error agent.description_invalid
---
name: an empty description and empty instructions
append:
  agents/agent.yaml: |
    description: ""
    system_instructions: {content: ""}
expect: []
---
name: instructions as a bare string
append:
  agents/agent.yaml: |
    system_instructions: «Be brief.» # short
expect:
  - { is: error agent.system_instructions_invalid, says: "content:", fix: safe }
fixed:
  agents/agent.yaml: |
    name: agent
    ai:
      model: anthropic/claude-sonnet-4-6
    system_instructions:
      content: Be brief. # short
---
name: instructions as a bare block of text
append:
  agents/agent.yaml: |
    system_instructions: «|»
      Be brief.
expect:
  - { is: error agent.system_instructions_invalid, says: "content:" }
---
name: instructions with no content
append:
  agents/agent.yaml: |
    system_instructions: «{mode: append}»
expect:
  - error agent.system_instructions_invalid
---
name: instructions with an unknown mode
append:
  agents/agent.yaml: |
    system_instructions: {mode: «prepend», content: Be brief.}
expect:
  - { is: error agent.system_instructions_invalid, says: '"append" or "replace"' }
---
name: instructions with a misnamed content
append:
  agents/agent.yaml: |
    system_instructions: {«text»: Be brief.}
expect:
  - { is: error agent.system_instructions_key_unknown, says: did you mean "content"? }
---
name: skills that are not a list
append:
  agents/agent.yaml: |
    skills: «{style: true}»
expect:
  - error agent.skills_invalid
---
name: subagents that are left empty
append:
  agents/agent.yaml: |
    «subagents»:
expect:
  - { is: error agent.subagents_invalid, fix: unsafe }
---
name: a skill listed twice
files:
  skills/style/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
append:
  agents/agent.yaml: |
    tools: [read]
    skills: [style, «style»]
expect:
  - { is: error agent.skills_duplicate, fix: safe, related: [agents/agent.yaml] }
---
name: a subagent listed twice
files:
  agents/critic.yaml: |
    name: critic
    ai: {model: openai/gpt-5}
append:
  agents/agent.yaml: |
    subagents: [critic, «" critic"»]
expect:
  - error agent.subagents_duplicate
---
name: phases that are not a list
append:
  agents/agent.yaml: |
    phases: «3»
expect:
  - error agent.phases_invalid
---
name: a phase listed twice
append:
  agents/agent.yaml: |
    phases: [plan, «plan»]
expect:
  - error agent.phases_duplicate
---
name: a preprocess step with no builder
append:
  agents/agent.yaml: |
    preprocess: «{options: {}}»
expect:
  - error agent.preprocess_invalid
---
name: memory with no unit
append:
  agents/agent.yaml: |
    resources: {memory: «"512"»}
expect:
  - error agent.resources_invalid
---
name: phases, a preprocess step and memory
append:
  agents/agent.yaml: |
    phases: [plan, act]
    preprocess: {builder: digest, options: {depth: 2}}
    resources: {memory: 512Mi}
expect: []

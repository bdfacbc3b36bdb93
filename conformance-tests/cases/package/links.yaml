name: a link that leads out of the recipe
files:
  package.json: |
    {"name": "demo", "pi": {"skills": ["skills"]}}
  skills/style: { symlink: ../../shared/style }
expect:
  - error package.symlink_escapes in skills/style
---
name: a declared path that is an absolute link
files:
  package.json: |
    {"name": "demo", "pi": {"prompts": ["prompts"]}}
  prompts: { symlink: /srv/prompts }
expect:
  - error package.symlink_escapes in prompts
---
name: a system prompt linked outside
files:
  SYSTEM.md: { symlink: ../SYSTEM.md }
expect:
  - error package.symlink_escapes in SYSTEM.md
---
name: a link that leads nowhere
files:
  package.json: |
    {"name": "demo", "pi": {"agents": ["agents"]}}
  agents/notes.md: { symlink: gone.md }
expect:
  - error package.symlink_dangling in agents/notes.md
---
name: links that go round in a circle
files:
  package.json: |
    {"name": "demo", "pi": {"prompts": ["prompts/a.md"]}}
  prompts/a.md: { symlink: b.md }
  prompts/b.md: { symlink: a.md }
expect:
  - error package.symlink_dangling in prompts/a.md
---
name: links that stay inside
files:
  package.json: |
    {"name": "demo", "pi": {"agents": ["agents/*.yaml"]}}
  team/critic.yaml: |
    name: critic
    from: agent
  agents/critic.yaml: { symlink: ../team/critic.yaml }
  README.md: |
    Be brief.
  SYSTEM.md: { symlink: README.md }
expect: []
resources: { agents: 2, extensions: 0, prompts: 0, skills: 0 }
---
name: a link in a folder of agents is skipped
files:
  team/critic.yaml: |
    name: critic
    from: agent
  agents/critic.yaml: { symlink: ../team/critic.yaml }
expect:
  - warning package.file_ignored in agents/critic.yaml
---
name: a link that no resource is near
files:
  docs/latest: { symlink: ../../docs }
expect: []
---
name: a link to a skill's file makes a second skill of that name
files:
  skills/copy/SKILL.md: { symlink: ../style/SKILL.md }
  skills/style/SKILL.md: |
    ---
    name: style
    description: House rules.
    ---
append:
  agents/agent.yaml: |
    tools: [read]
    skills: [«style»]
expect:
  - error agent.skill_ambiguous
---
name: a skill deep in the conventional folder, linked outside
files:
  skills/team/style/SKILL.md: { symlink: ../../../../SKILL.md }
expect:
  - error package.symlink_escapes in skills/team/style/SKILL.md
---
name: a skill's file that leads nowhere, in a folder that globs skip
files:
  package.json: |
    {"name": "demo", "pi": {"skills": ["skills"]}}
  skills/.git/SKILL.md: { symlink: gone }
expect:
  - error package.symlink_dangling in skills/.git/SKILL.md

name: a path written from the root of the repository
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {"prompts": [«"docs/prompts"»]}
  docs/prompts/review.md: |
    ---
    description: Reviews.
    ---
    Review it.
expect:
  - { is: warning pi_project.path_unmatched, says: 'did you mean "../docs/prompts"?', fix: unsafe }
---
name: paths that cannot be judged
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {"skills": ["~/skills", "/opt/skills", "../../skills", "built", "../node_modules/a/skills"]}
  .gitignore: |
    built/
expect: []
---
name: a glob only chooses among the files of other entries
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {"prompts": [«"../docs/*.md"»], "skills": ["../kit", "pack*"]}
  docs/review.md: |
    ---
    description: Reviews.
    ---
    Review it.
  kit/packing/SKILL.md: |
    ---
    name: packing
    description: Handles packing.
    ---
    Do it.
  kit/broken/SKILL.md: |
    No front matter.
expect:
  - warning pi_project.path_unmatched
resources: { agents: 0, extensions: 0, prompts: 0, skills: 1 }
---
name: packages without their prefix
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {"packages": [«"pi-lens"», «"github.com/acme/kit"», "git:github.com/acme/kit", "..", {"source": «"./gone"»}]}
expect:
  - { is: warning pi_project.path_unmatched, says: 'write "npm:pi-lens"' }
  - { is: warning pi_project.path_unmatched, says: 'write "git:github.com/acme/kit"' }
  - warning pi_project.path_unmatched
---
name: a package in a list of paths, and a URL that names no repository
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {"extensions": [«"npm:pi-lens"»], "packages": [«"https://example.com"», "https://example.com/acme/kit"]}
expect:
  - { is: warning pi_project.path_unmatched, says: 'move it to "packages"' }
  - warning pi_project.path_unmatched
---
name: what Pi finds by itself
base: none
options: { kind: pi-project }
files:
  .pi/prompts/review.md: |
    ---
    description: Reviews.
    ---
    Review it.
  .pi/prompts/drafts/bad.md: |
    ---
    a: b: c
    ---
  .pi/skills/loose.md: |
    ---
    name: loose
    description: Handles loose.
    ---
    Do it.
  .agents/skills/top.md: |
    ---
    name: top
    description: Handles top.
    ---
    Do it.
  .agents/skills/group/inner.md: |
    ---
    name: inner
    description: Handles inner.
    ---
    Do it.
  .agents/skills/packing/SKILL.md: |
    ---
    name: packing
    description: Handles packing.
    ---
    Do it.
  .pi/extensions/a.ts: |
    export default function (pi) {}
  .pi/extensions/lib/helper.ts: |
    export const a = 1;
expect: []
resources: { agents: 0, extensions: 1, prompts: 1, skills: 3 }
---
name: a skill that Pi drops, and one that the settings turn off
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {"skills": ["-skills/off"]}
  .pi/skills/off/SKILL.md: |
    Off.
  .agents/skills/a/SKILL.md: |
    «No front matter.»
expect:
  - error skill.front_matter_missing
---
name: a skill linked into both folders is one skill
base: none
options: { kind: pi-project }
files:
  .pi/skills: { symlink: ../.agents/skills }
  .agents/skills/packing/SKILL.md: |
    ---
    name: packing
    description: Handles packing.
    ---
    Do it.
expect: []
resources: { agents: 0, extensions: 0, prompts: 0, skills: 1 }
---
name: a skill that a .gitignore hides
base: none
options: { kind: pi-project }
files:
  .pi/skills/.gitignore: |
    «mine/»
    node_modules
  .pi/skills/.ignore: |
    draft
  .pi/skills/mine/SKILL.md: |
    ---
    name: mine
    description: Handles mine.
    ---
    Do it.
  .pi/skills/draft/SKILL.md: |
    ---
    name: draft
    description: Handles draft.
    ---
    Do it.
expect:
  - warning skill.hidden
---
name: a listed extension that is no module
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {"extensions": ["../README.md"]}
  README.md: |
    Hello.
expect:
  - error pi_project.list_invalid in README.md
---
name: a skill is in both folders, as a copy or with other text
base: none
options: { kind: pi-project }
files:
  .pi/skills/copy/SKILL.md: |
    ---
    name: copy
    description: Does it.
    ---
    One.
  .agents/skills/copy/SKILL.md: |
    ---
    name: copy
    description: Does it.
    ---
    One.
  .pi/skills/other/SKILL.md: |
    ---
    name: other
    description: Does it.
    ---
    One.
  .agents/skills/other/SKILL.md: |
    ---
    name: «other»
    description: Does it.
    ---
    Two.
expect:
  - warning skill.name_duplicate

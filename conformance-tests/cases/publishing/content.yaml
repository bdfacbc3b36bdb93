name: judges that "files" leaves out
options: { profile: publish }
files:
  package.json: |
    {"name": "demo", "files": «["agents"]», "pi": {}}
  judges/tone.yaml: |
    name: tone
    instructions: Judge the tone.
    llm: {model: gpt-5}
expect:
  - { is: error package.files_unpublished, says: '"judges"', fix: unsafe }
---
name: a file that only a glob finds may be left out on purpose, so listing it is unsafe
files:
  package.json: |
    {"name": "demo", "files": «["agents", "prompts/one.md"]», "pi": {}}
  prompts/one.md: One.
  prompts/two.md: Two.
expect:
  - { is: warning package.files_unpublished, fix: unsafe }
---
name: files that a skill links to or tells the model to run
base: none
options: { kind: pi-package, profile: publish }
files:
  package.json: |
    {"name": "demo", "files": «["skills/*/SKILL.md"]», "pi": {"skills": ["skills"]}}
  skills/notes/SKILL.md: |
    ---
    name: notes
    description: Writes notes.
    ---
    Follow [the layout](references/layout.md), then run `./scripts/tidy.py`.
  skills/notes/references/layout.md: Two columns.
  skills/notes/scripts/tidy.py: pass
expect:
  - is: error package.files_unpublished
    says: '"skills/notes/references/layout.md" and "skills/notes/scripts/tidy.py"'
    related: [skills/notes/SKILL.md, skills/notes/SKILL.md]
---
name: a skill's files that it does not name, or that git ignores, may stay behind
base: none
options: { kind: pi-package, profile: publish }
files:
  package.json: |
    {"name": "demo", "files": ["skills/*/SKILL.md"], "pi": {"skills": ["skills"]}}
  .gitignore: cache.json
  skills/notes/SKILL.md: |
    ---
    name: notes
    description: Writes notes.
    ---
    Add to the user's docs/notes.md or old-notes.md, and keep cache.json fresh.
  skills/notes/notes.md: For the skill's author.
  skills/notes/cache.json: "{}"
expect: []
---
name: a file outside its folder that a skill links to
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "files": «["skills"]», "pi": {"skills": ["skills"]}}
  skills/notes/SKILL.md: |
    ---
    name: notes
    description: Writes notes.
    ---
    Follow [the style](../../docs/style.md).
  docs/style.md: Plain words.
expect:
  - { is: warning package.files_unpublished, says: '"docs/style.md"' }

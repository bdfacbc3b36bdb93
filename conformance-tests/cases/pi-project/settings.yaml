name: sound settings, with the forms of older releases and a key of an extension
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {
      "defaultThinkingLevel": "high", "quietStartup": "header", "outputPad": 0, "packages": null,
      "queueMode": "all", "enableInstallTelemetry": false, "skills": {"enableSkillCommands": true},
      "statusbar": {"style": "plain"}, "//": "a remark", "extensions": ["-builtin:mcp"]
    }
expect: []
edition: latest
---
name: settings with a byte-order mark and CRLF
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: "\ufeff{\r\n\t\"theme\": \"dark\"\r\n}\r\n"
expect: []
---
name: settings that are empty
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: ""
expect: []
---
name: settings with a trailing comma
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {"theme": "dark"«,»}
expect:
  - { is: error pi_project.json_malformed, fix: safe }
---
name: settings that are no object
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    «["dark"]»
expect:
  - error pi_project.json_malformed
---
name: values that Pi does not take
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {"defaultThinkingLevel": «"hihg"», "retry": {"enabled": «"false"»}}
expect:
  - { is: warning pi_project.setting_invalid, says: 'did you mean "high"?' }
  - { is: warning pi_project.setting_invalid, fix: safe }
---
name: a string in place of a list of paths
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {"prompts": «"../docs"»}
  docs/review.md: |
    ---
    description: Reviews.
    ---
    Review it.
expect:
  - { is: error pi_project.list_invalid, fix: safe }
---
name: a package with no source
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {"packages": [«{"skills": []}»]}
expect:
  - error pi_project.list_invalid
---
name: invented keys
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {«"thinkingLevel"»: "high", «"projectType"»: "web", «"reserveTokens"»: 9, "compaction": {«"enbaled"»: true}}
expect:
  - { is: warning pi_project.key_ignored, says: 'did you mean "defaultThinkingLevel"?', fix: unsafe }
  - warning pi_project.key_ignored
  - warning pi_project.key_ignored
  - { is: warning pi_project.key_ignored, says: 'did you mean "enabled"?' }
---
name: keys that may be those of an extension which the user has installed
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {"powerline": "nerd", "powerlineTheme": "dark", "pi-notify": true, «"excludeTools"»: ["bash"], "retry": {«"jitter"»: 1}}
expect:
  - warning pi_project.key_ignored
  - warning pi_project.key_ignored
---
name: beside a package, only a typo is reported
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {"packages": ["npm:pi-footer"], "footer": "compact", «"theem"»: "dark"}
expect:
  - warning pi_project.key_ignored
---
name: a key that an extension of the project reads
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {"greeting": "hello"}
  .pi/extensions/greet.ts: |
    export default function (pi) { console.log(settings.greeting); }
expect: []
---
name: a setting that only an agent directory can have
base: none
options: { kind: pi-project }
files:
  .pi/settings.json: |
    {«"httpProxy"»: "http://proxy.example.com"}
  .pi/agent/settings.json: |
    {"httpProxy": "http://proxy.example.com"}
expect:
  - { is: warning pi_project.key_ignored, says: "in a project" }
---
name: keys that Pi drops, and a misspelt action
base: none
options: { kind: pi-project }
files:
  .pi/agent/keybindings.json: |
    {"app.exit": «"Ctrl+Q"», «"app.claer"»: "ctrl+l", "app.suspend": ["ctrl++", «"hyper+z"»], "cursorUp": "up", "mine.go": []}
expect:
  - { is: warning pi_project.setting_invalid, says: 'did you mean "ctrl+q"?' }
  - warning pi_project.key_ignored
  - warning pi_project.setting_invalid
---
name: a folder with nothing that Pi reads
base: none
options: { kind: pi-project }
files:
  README.md: |
    Hello.
expect:
  - error pi_project.empty in .
---
name: an agent directory by itself
base: none
options: { kind: pi-project }
files:
  settings.json: |
    {"skills": [«"tools/skills"», "../elsewhere"]}
  skills/packing/SKILL.md: |
    ---
    name: packing
    description: Handles packing.
    ---
    Do it.
expect:
  - warning pi_project.path_unmatched
resources: { agents: 0, extensions: 0, prompts: 0, skills: 1 }
---
name: a policy on models cannot hold for a project
base: none
options: { kind: pi-project, policy: { models: { allow: [openai/*] } } }
files:
  .pi/settings.json: |
    {"defaultProvider": "anthropic"}
expect: [error policy.undecidable in .]

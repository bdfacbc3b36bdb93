name: a denied package, by name, under an alias and in an override
options: { policy: { dependencies: { deny: ["left-*"] } } }
files:
  package.json: |
    {"name": "demo", "pi": {},
     "dependencies": {«"left-pad"»: "^1", "pad": «"npm:left-pad@^1"», "zod": "^4"},
     "devDependencies": {"left-over": "^1"},
     "pnpm": {"overrides": {"zod": «"npm:left-pad@1"»}}}
  pnpm-lock.yaml: { content: null }
expect: [error policy.dependency, error policy.dependency, error policy.dependency]
---
name: an allowed name says nothing of code from elsewhere
options: { policy: { dependencies: { allow: ["@acme/*", "github:acme/*"] } } }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {
      "@acme/a": "^1", "@acme/b": "github:acme/b", "@acme/c": «"github:other/c"», "@acme/d": «"other/d"», «"zod"»: "^4"}}
  pnpm-lock.yaml: { content: null }
expect: [error policy.undecidable, error policy.undecidable, error policy.dependency]
---
name: a system package
options: { edition: "0.27", policy: { dependencies: { allow: ["system:jq"] } } }
files:
  package.json: |
    {"name": "demo", "pi": {"runtime": {"system": {"packages": [{"id": "jq", "version": "1"}, {"id": «"nmap"», "version": "7"}]}}}}
expect: [error policy.dependency]
---
name: a forbidden extension
options: { policy: { extensions: forbidden } }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": [«"own.ts"»]}}
  own.ts: |
    export default function () {}
expect: [error policy.extension]
---
name: a provider's own package is code too
options: { policy: { extensions: forbidden } }
files:
  package.json: |
    {"name": "demo", "dependencies": {"finder": "^1"}, "pi": {"search": [{"provider": "own", "package": «"finder"»}]}}
  pnpm-lock.yaml: { content: null }
append:
  agents/agent.yaml: |
    tools: [web_search]
expect: [error policy.extension]
---
name: a mission's judge grades no conversation
options: { policy: { judges: required } }
files:
  package.json: |
    {"name": "demo", «"pi"»: {}}
  judges/done.yaml: |
    name: done
    type: mission
    questions: {finished: {instructions: Is it done?}}
expect: [error policy.judge_missing]
---
name: judges that are required by name
options: { policy: { judges: [polite, safe] } }
files:
  package.json: |
    {"name": "demo", «"pi"»: {}}
  judges/a.yaml: |
    name: polite
    instructions: Was it polite?
    llm: {model: gpt-5}
expect:
  - { is: error policy.judge_missing, says: '"safe"' }
---
name: what an install runs is code too
options: { policy: { extensions: forbidden } }
files:
  package.json: |
    {"name": "demo", "scripts": {"test": "vitest", «"postinstall"»: "sh setup.sh"}, "pi": {}}
expect: [error policy.extension]
---
name: an install script may rewrite the files that the policy checked
options: { policy: { tools: { allow: [read] } } }
files:
  package.json: |
    {"name": "demo", "scripts": {«"prepare"»: "sh setup.sh"}, "pi": {}}
expect: [error policy.undecidable]
---
name: a denial that misses a package by a typo
options: { policy: { dependencies: { deny: [lodahs, preact] } } }
files:
  package.json: |
    {"name": "demo", "dependencies": {«"lodash"»: "^4", "react": "^19"}, "pi": {}}
  pnpm-lock.yaml: { content: null }
expect:
  - { is: error policy.undecidable, says: '"lodahs"' }

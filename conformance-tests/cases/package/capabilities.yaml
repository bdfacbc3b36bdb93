name: built-in providers need no dependency
files:
  package.json: |
    {"name": "demo", "pi": {
      "documents": [{"format": "docx", "commands": ["read", "render"], "profile": "styles/memo.json"}],
      "productivity": [{"provider": "google", "tools": {"mail": ["search", "draft"]}}],
      "search": [{"provider": "brave"}],
      "issues": [{"provider": "jira", "options": {"issueType": "Bug"}}, {"provider": "introspection", "enabled": false}],
      "signature": [{"provider": "docusign", "options": {"account": "main"}}]
    }}
append:
  agents/agent.yaml: |
    tools: [mail, web_search, issues]
expect: []
---
name: a provider from a dependency
files:
  package.json: |
    {
      "name": "demo",
      "dependencies": {"tracker": "1.0.0"},
      "pi": {"issues": [{"provider": "own", "package": "tracker", "options": {"open": true}}]}
    }
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
expect: []
---
name: a document command that does not exist
files:
  package.json: |
    {"name": "demo", "pi": {"documents": [{"format": "pdf", "commands": [«"print"»]}]}}
expect:
  - error pi.documents_invalid
---
name: a document format with no package
files:
  package.json: |
    {"name": "demo", "pi": {"documents": [{"format": «"odt"»}]}}
expect:
  - { is: error pi.documents_invalid, says: recipe-documents-odt }
---
name: two productivity providers
files:
  package.json: |
    {"name": "demo", "pi": {"productivity": «[{"provider": "google"}, {"provider": "microsoft"}]»}}
expect:
  - error pi.productivity_invalid
---
name: a misspelt search provider
files:
  package.json: |
    {"name": "demo", "pi": {"search": [{"provider": «"tavilly"»}]}}
expect:
  - { is: error pi.search_invalid, says: '"tavily"' }
---
name: an option of another issue tracker
files:
  package.json: |
    {"name": "demo", "pi": {"issues": [{"provider": "linear", "options": {«"project"»: "OPS"}}]}}
expect:
  - error pi.issues_invalid
---
name: a signature package that is not a dependency
files:
  package.json: |
    {"name": "demo", "pi": {"signature": [{"provider": "own", "package": «"signer"»}]}}
expect:
  - error pi.signature_invalid

name: a recipe cannot turn a token into a pass
files:
  package.json: '{"name": "demo", "pi": {}, "recipeCheck": {"rules": {«"package.credential_literal"»: "off"}}}'
  SYSTEM.md: ANTHROPIC_API_KEY=«sk-ant-api03-Zq8vT3mN7pLw2Rk9Xb4YZq8vT3mN7pLw2Rk9Xb4Y»
expect:
  - error package.credential_literal
  - warning config.rule_not_warning
hides: [Zq8vT3mN7pLw2Rk9Xb4Y]
---
name: a token in code, after an escape and as a variable's default
files:
  package.json: '{"name": "demo", "pi": {"extensions": ["a.ts"]}}'
  a.ts: |
    export default () => ["key:\n«ghp_0a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6q7r»", "${KEY:-«ghp_1a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6q7r»}"];
expect: [error package.credential_literal, error package.credential_literal]
hides: [1b2c3d4e5f6g7h8i9j]
---
name: an example of a token is none
files:
  SYSTEM.md: Keys look like sk-ant-api03-xxxxxxxxxxxxxxxxxxxxxxxx or sk-ant-api03-YourKeyGoesRightHere.
expect: []
---
name: a token that git ignores and npm publishes
files:
  package.json: '{"name": "demo", "files": ["agents", "SYSTEM.md"], "pi": {}}'
  .gitignore: «SYSTEM.md»
  SYSTEM.md: Use «ghp_0a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6q7r».
expect:
  - warning package.files_uncommitted
  - { is: error package.credential_literal, says: npm publishes }
---
name: a token that git ignores, in a private package
files:
  package.json: '{"name": "demo", "private": true, "files": ["agents", "SYSTEM.md"], "pi": {}}'
  .gitignore: «SYSTEM.md»
  SYSTEM.md: Use ghp_0a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6q7r.
expect: [warning package.files_uncommitted]
hides: [0a1b2c3d4e5f6g7h8i9j]
---
name: before a publication, files that no host loads are searched too
options: { profile: publish }
files:
  package.json: '{"name": "demo", "version": "1.0.0", "description": "A demo.", "pi": {}}'
  .gitignore: local
  README.md: "Caf\uFFFD, with «ghp_0a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6q7r»."
  local/notes.md: ghp_0a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6q7r
  scripts/deploy.sh: export GITHUB_TOKEN=«ghp_0a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6q7r»
expect: [error package.credential_literal, error package.credential_literal]

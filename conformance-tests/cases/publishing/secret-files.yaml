name: files of secrets that npm would publish
options: { profile: publish }
files:
  .env: MODE=test
  .env.production: { content: null }
  certs/server.pem: |
    -----BEGIN EC PRIVATE KEY-----
    -----END EC PRIVATE KEY-----
  deploy/id_ed25519: { content: null }
expect:
  - { is: error package.secret_file_published in .env, says: npm would publish }
  - error package.secret_file_published in .env.production
  - { is: error package.secret_file_published in certs/server.pem, says: private key }
  - error package.secret_file_published in deploy/id_ed25519
---
name: only the publish profile looks for them
options: { profile: ci }
files:
  .env: MODE=test
expect: []
---
name: their harmless neighbours
options: { profile: publish }
files:
  .env.example: MODE=
  .env.local.sample: MODE=
  .environment: test
  .npmrc: |
    //registry.example.com/:_authToken=${NPM_TOKEN}
    ; _authToken=a1b2c3d4e5f6a7b8
  certs/ca.pem: "-----BEGIN CERTIFICATE-----"
  deploy/id_ed25519.pub: ssh-ed25519 AAAA
  node_modules/other/.env: MODE=test
expect: []
---
name: ignored by git, and so by npm
options: { profile: publish }
files:
  .gitignore: |
    .env*
    .npmrc
  .env: MODE=test
  .npmrc: //registry.example.com/:_authToken=a1b2c3d4e5f6a7b8
expect: []
---
name: .npmignore takes the place of the .gitignore that hid it
options: { profile: publish }
files:
  .gitignore: .env
  .npmignore: tests
  .env: MODE=test
expect:
  - error package.secret_file_published in .env
---
name: a listed folder takes along what the root's .gitignore hides
options: { profile: publish }
files:
  package.json: |
    {"name": "demo", "files": ["agents"], "pi": {}}
  .gitignore: .env
  agents/.env: MODE=test
expect:
  - error package.secret_file_published in agents/.env
---
name: left out by npm, but not by git
options: { profile: publish }
files:
  package.json: |
    {"name": "demo", "files": ["agents"], "pi": {}}
  .env: MODE=test
expect:
  - { is: warning package.secret_file_published in .env, says: git does not ignore }
---
name: an .npmrc with a token
options: { profile: publish }
files:
  .npmrc: "//registry.example.com/:_authToken = a1b2c3d4e5f6a7b8\r\n"
expect:
  - { is: error package.secret_file_published in .npmrc, says: token }

name: dependencies with no lockfile
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, «"dependencies"»: {"left-pad": "1.3.0"}}
expect:
  - warning package.lockfile_missing
---
name: dependencies with no lockfile are a warning locally under 0.13
base: "0.13"
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}, «"optionalDependencies"»: {"left-pad": "1.3.0"}}
expect:
  - warning package.lockfile_missing
---
name: dependencies with no lockfile fail CI under 0.13
base: "0.13"
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}, «"dependencies"»: {"left-pad": "1.3.0"}}
expect:
  - error package.lockfile_missing
---
name: any lockfile will do under 0.13
base: "0.13"
options: { profile: publish }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}, "dependencies": {"left-pad": "1.3.0"}, "packageManager": "yarn@4.0.0"}
  yarn.lock: { content: null }
expect: []
---
name: a lockfile of Yarn
options: { profile: ci }
files:
  yarn.lock: { content: null }
expect:
  - error package.lockfile_not_pnpm in yarn.lock
---
name: a lockfile of npm is a warning locally
files:
  package-lock.json: |
    {}
expect:
  - warning package.lockfile_not_pnpm in package-lock.json
---
name: another package manager
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "packageManager": «"npm@10.8.0"»}
expect:
  - error package.package_manager_not_pnpm
---
name: pnpm with no exact version
files:
  package.json: |
    {"name": "demo", "pi": {}, "packageManager": «"pnpm@10"»}
expect:
  - warning package.package_manager_not_pnpm
---
name: pnpm with a hash
options: { profile: publish }
files:
  package.json: |
    {"name": "demo", "pi": {}, "packageManager": "pnpm@10.18.0-rc.1+sha512.abc"}
expect: []
---
name: an npm lockfile that is not JSON
base: "0.13"
options: { profile: publish }
files:
  package-lock.json: |
    {"name": "demo"«,»}
expect:
  - error package.lockfile_malformed
---
name: an npm lockfile of another package
base: "0.13"
options: { profile: publish }
files:
  package-lock.json: |
    {"name": «"other"», "packages": {"": {"name": "other"}}}
expect:
  - error package.lockfile_name_mismatch
---
name: an npm lockfile of another version
base: "0.13"
options: { profile: publish }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}, "version": "2.0.0"}
  npm-shrinkwrap.json: |
    {"version": "2.0.0", "packages": {"": {"version": «"1.0.0"»}}}
expect:
  - error package.lockfile_version_mismatch
---
name: a licence with no text
base: "0.13"
options: { profile: publish }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}, "license": «"MIT"»}
expect:
  - error package.license_file_missing
---
name: a licence in a file of its own name
base: "0.13"
options: { profile: publish }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}, "license": "SEE LICENSE IN docs/terms.txt"}
  docs/terms.txt: |
    Terms.
expect: []
---
name: a licence file with a suffix
base: "0.13"
options: { profile: publish }
files:
  package.json: |
    {"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}, "license": "MIT"}
  LICENSE-MIT: |
    Terms.
expect: []
---
name: a peer with no range
files:
  package.json: |
    {"name": "demo", "pi": {}, "peerDependencies": {"typebox": «""»}}
expect:
  - error package.peer_version_missing
---
name: a peer that hosts do not supply
files:
  package.json: |
    {"name": "demo", "pi": {}, "peerDependencies": {«"left-pad"»: "*"}}
expect:
  - warning package.peer_not_provided_by_default

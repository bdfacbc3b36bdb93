name: a pnpm lockfile that fits
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^1.3.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    importers:
      .:
        dependencies:
          left-pad: {specifier: ^1.3.0, version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
expect: []
---
name: the two documents of pnpm 12
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^1.3.0"}}
  pnpm-lock.yaml: |
    ---
    lockfileVersion: '9.0'
    importers:
      .:
        configDependencies: {}
    packages: {}
    ---
    lockfileVersion: "9.0"
    importers:
      .:
        dependencies:
          left-pad: {specifier: ^1.3.0, version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
expect: []
---
name: a pnpm lockfile that lacks a dependency
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {«"left-pad"»: "^1.3.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    importers:
      .:
        {}
expect:
  - { is: error package.lockfile_stale, says: "does not have" }
---
name: a pnpm lockfile for another range
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": «"^1.2.0"»}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    importers:
      .:
        dependencies:
          left-pad: {specifier: ^1.3.0, version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
expect:
  - { is: error package.lockfile_stale, says: "was made for", related: [pnpm-lock.yaml] }
---
name: a dependency that was removed
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    importers:
      .:
        dependencies:
          «left-pad»: {specifier: ^1.3.0, version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
expect:
  - { is: error package.lockfile_stale, says: "still has" }
---
name: a development dependency that was added
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^1.3.0"}, "devDependencies": {«"vitest"»: "^4.0.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    importers:
      .:
        dependencies:
          left-pad: {specifier: ^1.3.0, version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
expect:
  - { is: error package.lockfile_stale, says: "does not have" }
---
name: a peer that was added, since pnpm installs peers
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^1.3.0"}, "peerDependencies": {«"typebox"»: "*"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    importers:
      .:
        dependencies:
          left-pad: {specifier: ^1.3.0, version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
expect:
  - { is: error package.lockfile_stale, says: "does not have" }
---
name: but not when it is told to leave them
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^1.3.0"}, "peerDependencies": {"typebox": "*"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    settings: {autoInstallPeers: false}
    importers:
      .:
        dependencies:
          left-pad: {specifier: ^1.3.0, version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
  pnpm-workspace.yaml: |
    autoInstallPeers: false
expect: []
---
name: which only pnpm 10 takes from .npmrc
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^1.3.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    settings: {autoInstallPeers: «false»}
    importers:
      .:
        dependencies:
          left-pad: {specifier: ^1.3.0, version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
  .npmrc: |
    auto-install-peers=false
expect:
  - { is: warning package.lockfile_stale, says: "to pnpm 12" }
---
name: a dependency that was moved
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "devDependencies": {«"left-pad"»: "^1.3.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    importers:
      .:
        dependencies:
          left-pad: {specifier: ^1.3.0, version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
expect:
  - { is: error package.lockfile_stale, says: 'in "dependencies"', related: [pnpm-lock.yaml] }
---
name: of a package in two sections, the optional one counts
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^1.0.0"}, "optionalDependencies": {"left-pad": "^1.3.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    importers:
      .:
        optionalDependencies:
          left-pad: {specifier: ^1.3.0, version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
expect: []
---
name: a range that was edited in both files
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^2.0.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    importers:
      .:
        dependencies:
          left-pad: {specifier: ^2.0.0, version: «1.3.0»}
    snapshots:
      left-pad@1.3.0: {}
expect:
  - { is: error package.lockfile_stale, says: "is not in" }
---
name: a range that an override replaces
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^1.3.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    overrides: {left-pad: 1.3.0}
    importers:
      .:
        dependencies:
          left-pad: {specifier: 1.3.0, version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
  pnpm-workspace.yaml: |
    overrides: {left-pad: 1.3.0}
expect: []
---
name: an override that was removed
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^1.3.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    overrides: {left-pad: «1.3.0»}
    importers:
      .:
        dependencies:
          left-pad: {specifier: 1.3.0, version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
expect:
  - { is: error package.lockfile_stale, says: "still has the override" }
---
name: an override in package.json, which pnpm 12 does not read
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^1.3.0"}, "pnpm": {"overrides": {"left-pad": "1.3.0"}}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    overrides: {left-pad: «1.3.0»}
    importers:
      .:
        dependencies:
          left-pad: {specifier: 1.3.0, version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
expect:
  - { is: warning package.lockfile_stale, says: "to pnpm 12" }
---
name: the same for a recipe that names pnpm 10
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^1.3.0"}, "packageManager": "pnpm@10.18.0", "pnpm": {"overrides": {"left-pad": "1.3.0"}}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    overrides: {left-pad: 1.3.0}
    importers:
      .:
        dependencies:
          left-pad: {specifier: 1.3.0, version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
expect: []
---
name: a catalog that has changed
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "catalog:"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    catalogs: {default: {left-pad: {specifier: ^1.3.0, version: 1.3.0}}}
    importers:
      .:
        dependencies:
          left-pad: {specifier: 'catalog:', version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
  pnpm-workspace.yaml: |
    catalog: {left-pad: «^1.2.0»}
expect:
  - { is: error package.lockfile_stale, says: "another range", related: [pnpm-lock.yaml] }
---
name: a hook may have made any difference
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^1.3.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    overrides: {other: 1.0.0}
    pnpmfileChecksum: sha256-AAAA
    importers:
      .: {}
expect: []
---
name: a lockfile of pnpm 8
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^1.3.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: «"6.0"»
    importers:
      .:
        dependencies:
          left-pad: {specifier: ^1.3.0, version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
expect:
  - { is: error package.lockfile_stale, says: "lockfileVersion" }
---
name: a version that the lockfile does not resolve
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^1.3.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    importers:
      .:
        dependencies:
          left-pad: {specifier: ^1.3.0, version: «1.3.0»}
    snapshots:
      other@1.0.0: {}
expect:
  - { is: warning package.lockfile_stale, says: "snapshots" }
---
name: a conflict that pnpm merges
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^1.3.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    «<<<<<<< HEAD»
    settings: {}
    =======
    >>>>>>> other
    importers:
      .:
        dependencies:
          left-pad: {specifier: ^1.3.0, version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
expect:
  - { is: warning package.lockfile_stale, says: "merge conflict" }
---
name: a conflict with a side that it cannot read
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^1.3.0"}}
  pnpm-lock.yaml: |
    lockfileVersion: "9.0"
    «<<<<<<< HEAD»
    settings: [
    =======
    >>>>>>> other
    importers:
      .:
        dependencies:
          left-pad: {specifier: ^1.3.0, version: 1.3.0}
    snapshots:
      left-pad@1.3.0: {}
expect:
  - { is: error package.lockfile_stale, says: "merge conflict" }
---
name: an empty uv.lock
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {"runtime": {"python": {"project": "py", "lockfile": "py/uv.lock"}}}}
  py/uv.lock: ""
expect:
  - error package.lockfile_stale in py/uv.lock
---
name: a pnpm lockfile of two documents, saved with CRLF
options: { profile: ci }
files:
  pnpm-lock.yaml: "---\r\nlockfileVersion: '9.0'\r\n«---»\r\nlockfileVersion: '9.0'\r\nimporters:\r\n  .: {}\r\n"
expect:
  - { is: warning package.lockfile_stale, says: CRLF }

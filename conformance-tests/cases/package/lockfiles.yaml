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
    packages:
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
      .: {}
expect:
  - error package.lockfile_stale
---
name: a pnpm lockfile for another range
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": «"^1.3.0"»}}
  pnpm-lock.yaml: |
    importers:
      .:
        dependencies:
          left-pad: {specifier: ^1.2.0, version: 1.3.0}
expect:
  - { is: error package.lockfile_stale, related: [pnpm-lock.yaml] }
---
name: a range that an override replaces
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {}, "dependencies": {"left-pad": "^1.3.0"}}
  pnpm-lock.yaml: |
    overrides: {left-pad: 1.2.0}
    importers:
      .:
        dependencies:
          left-pad: {specifier: 1.2.0, version: 1.2.0}
expect: []
---
name: an empty uv.lock
options: { profile: ci }
files:
  package.json: |
    {"name": "demo", "pi": {"runtime": {"python": {"project": "py", "lockfile": "py/uv.lock"}}}}
  py/uv.lock: ""
expect:
  - error package.lockfile_stale in py/uv.lock

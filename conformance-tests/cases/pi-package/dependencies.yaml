name: an imported peer that Pi does not supply
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["index.ts"]}, "peerDependencies": {«"zod"»: "*"}}
  index.ts: |
    import { z } from "zod";
    export default () => z.string();
expect:
  - { is: warning pi_package.peer_not_installed, related: [index.ts] }
---
name: peers that Pi supplies, or that are imported for types or on demand
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["index.ts"]}, "peerDependencies": {"typebox": "*", "zod": "*", "sharp": "*"}}
  index.ts: |
    import { Type } from "typebox";
    import type { ZodType } from "zod";
    export default (pi) => pi.on("session_start", () => import("sharp").then(() => Type.String()));
expect: []
---
name: packages of the host among the dependencies
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": ["index.ts"]}, "dependencies": {«"typebox"»: "1", "@earendil-works/pi-tui": "1", "ms": "2"}}
  index.ts: |
    export default function () {}
expect:
  - { is: warning pi_package.host_dependency, says: '"typebox" and "@earendil-works/pi-tui"' }
---
name: Pi says nothing of them in a package without extensions
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"prompts": ["a.md"]}, "dependencies": {"typebox": "1"}}
  a.md: |
    A.
expect: []
---
name: a path into a dependency that is not bundled
base: none
options: { kind: pi-package, profile: publish }
files:
  package.json: |
    {"name": "demo", "dependencies": {"@a/b": "1"}, "pi": {"skills": [«"node_modules/@a/b/skills"», "node_modules/@a/b/more"]}}
expect:
  - error pi_package.dependency_unbundled
---
name: a path into one that is
base: none
options: { kind: pi-package, profile: publish }
files:
  package.json: |
    {"name": "demo", "dependencies": {"@a/b": "1"}, "bundledDependencies": ["@a/b"], "pi": {"skills": ["node_modules/@a/b/skills"]}}
expect: []

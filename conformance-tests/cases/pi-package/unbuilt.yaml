name: a package with a build script, whose ignore line lies above it
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "scripts": {"build": "tsc"}, "pi": {"extensions": [«"./dist/index.js"»]}}
  src/index.ts: |
    export default function () {}
expect:
  - { is: warning pi_package.path_unmatched, says: build the package }
---
name: a package whose "files" lists the output
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "files": ["./dist/"], "pi": {"extensions": [«"./dist/index.js"»]}}
  src/index.ts: |
    export default function () {}
expect:
  - { is: warning pi_package.path_unmatched, says: build the package }
---
name: a package with no sign of a build
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "pi": {"extensions": [«"./dist/index.js"»]}}
  src/index.ts: |
    export default function () {}
expect:
  - error pi_package.path_unmatched
---
name: no build makes TypeScript
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "scripts": {"build": "tsc"}, "pi": {"extensions": [«"src/main.ts"»]}}
  src/index.ts: |
    export default function () {}
expect:
  - error pi_package.path_unmatched
---
name: nor fixes a typo
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "scripts": {"build": "tsc"}, "pi": {"extensions": [«"dist/indx.js"»]}}
  dist/index.js: |
    export default function () {}
expect:
  - { is: error pi_package.path_unmatched, says: did you mean }
---
name: a recipe's host refuses it until it is built, and the pattern must stay
files:
  package.json: |
    {"name": "demo", "scripts": {"build": "tsc"}, "pi": {"extensions": ["a.ts", «"dist/index.js"»]}}
  a.ts: |
    export default function () {}
expect:
  - { is: error package.extensions_unmatched, says: build the package, fix: none }

name: an asset that is reached through another module's path helper
base: none
options: { kind: pi-package }
files:
  package.json: |
    {"name": "demo", "files": «["src/"]», "pi": {"extensions": ["./src/index.ts"]}}
  src/index.ts: |
    import { ownPath } from "./paths";
    export default function (pi) {
      load(ownPath("GUIDE.md"));
    }
  src/paths.ts: |
    import * as path from "node:path";
    export function ownPath(...segments: string[]): string {
      return path.join(__dirname, "..", ...segments);
    }
  GUIDE.md: |
    How to delegate.
expect:
  - { is: warning package.files_unpublished, says: GUIDE.md, related: [src/index.ts] }

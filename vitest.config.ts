import { defineConfig } from "vitest/config";
import { SETTINGS } from "./scripts/test/vitest-settings.js";

export default defineConfig({
  test: {
    ...SETTINGS,
    include: ["tests/**/*.test.ts", "conformance-tests/**/*.test.ts"],
    // These need a newer Node; see scripts/test/runtime.ts.
    exclude: ["tests/runtime/**", "**/node_modules/**"],
  },
});

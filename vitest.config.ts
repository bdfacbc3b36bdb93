import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts", "conformance-tests/**/*.test.ts"],
    // These need a newer Node; see scripts/test-runtime.ts.
    exclude: ["tests/runtime/**", "**/node_modules/**"],
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});

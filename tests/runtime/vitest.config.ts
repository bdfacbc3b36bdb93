import { defineConfig } from "vitest/config";
import { SETTINGS } from "../../scripts/test/vitest-settings.js";

export default defineConfig({
  test: { ...SETTINGS, include: ["tests/runtime/**/*.test.ts"] },
});

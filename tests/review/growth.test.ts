import { expect, test } from "vitest";
import { GROWTHS, measure } from "./growth.js";

// Nothing is freed during an operation, so memory counts the work too, and a busy machine does not change it.
test.each(GROWTHS)("ten times the input takes at most twelve times the memory: $what", ({ make }) => {
  const [small, large] = [300, 3000].map((count) => measure(make(count), 0));
  expect(large.reply).toMatch(/^\{"ok":\{("result":\{"changed":true|"valid")/);
  expect(large.reply).not.toContain("limit.");
  expect(large.used / small.used).toBeLessThan(12);
});

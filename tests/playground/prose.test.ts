import { expect, test } from "vitest";
import { unwrapped } from "../../bindings/browser/playground/views/prose.js";

const FULL = "Say what the sources show, and where they disagree with each other.";

test("lines that were broken to fit are joined", () => {
  expect(unwrapped(`${FULL}\r\n${FULL}\nThen stop.\n`)).toBe(`${FULL} ${FULL} Then stop.\n`);
});

test.each([
  "Be brief.\nBe kind.",
  `${FULL}\n\n${FULL}`,
  `${FULL}\n- ${FULL}\n2. ${FULL}\n# ${FULL}\n    code`,
  `\`\`\`\n${FULL}\n${FULL}\n\`\`\`\nDone.`,
  `\`\`\`\n${FULL}\n${FULL}`,
])("other lines stay: %j", (text) => expect(unwrapped(text)).toBe(text));

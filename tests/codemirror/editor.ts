// What a user sees in the CodeMirror editor of a page.

import { expect } from "vitest";

export const eventually = (read) => expect.poll(read, { timeout: 30_000 });

export const lines = (page) => page.locator(".cm-line").allTextContents();

export const underlined = (page) => page.locator(".cm-lintRange").allTextContents();

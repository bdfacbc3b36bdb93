// This file needs no Pi, so that `resolve` can use it.

import { createHash } from "node:crypto";

const LONGEST_READABLE = 53;

const clean = (part: string): string => part.replace(/[^\w-]+/g, "_").replace(/^[_-]+|(?<![_-])[_-]+$/g, "") || "tool";
const readable = (text: string): string => text.slice(0, LONGEST_READABLE).replace(/_+$/, "");

export const digestOf = (text: string, digits: number): string =>
  createHash("sha256").update(text).digest("hex").slice(0, digits);

/** How the names of all of a server's tools begin. */
export const mcpToolPrefix = (server: string): string => `${readable(`mcp_${clean(server)}`)}_`;

/** The name under which every host shows a server's tool to the model. */
export function mcpToolName(server: string, tool: string): string {
  return `${readable(`mcp_${clean(server)}_${clean(tool)}`)}_${digestOf(`${server}.${tool}`, 10)}`;
}

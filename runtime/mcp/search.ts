import { propertiesOf, type Schema } from "./schemas.js";
import type { McpTool } from "./server.js";

function wordsOf(text: string): string[] {
  const parted = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  return parted.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

function parameterText(schema: Schema): string {
  const own = propertiesOf(schema).map(([name, inner]) => `${name} ${inner.description ?? ""} ${parameterText(inner)}`);
  const nested = [schema.items, schema.anyOf, schema.oneOf, schema.allOf].flat().filter(Boolean) as Schema[];
  return [...own, ...nested.map(parameterText)].join(" ");
}

/** A whole word counts twice as much as a part of one. Short parts, such as "a", would match anything. */
function hits(terms: string[], text: string): number {
  const words = wordsOf(text);
  const isPart = (term: string): boolean => !/^[a-z]{1,2}$/.test(term) && words.some((word) => word.includes(term));
  return terms.reduce((sum, term) => sum + (words.includes(term) ? 2 : isPart(term) ? 1 : 0), 0);
}

/** The tools that match some word of the query, the best first. */
export function rankTools(tools: McpTool[], query: string): McpTool[] {
  const terms = [...new Set(wordsOf(query))];
  const score = ({ id, name, description, inputSchema }: McpTool): number =>
    ([id, name].includes(query.trim()) ? 1000 : 0) +
    6 * hits(terms, id) +
    2 * hits(terms, description) +
    hits(terms, parameterText(inputSchema));
  return tools
    .map((tool) => ({ tool, score: score(tool) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ tool }) => tool);
}

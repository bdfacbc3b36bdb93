const GENERATED = "<!-- Written by `npm run generate`. Change the core's rules and tables, not this page. -->";

/** Quoted names in the core's wording become code, so that `*` and `<` in them stay text. */
export function prose(text: string): string {
  return text.replace(/`[^`]*`|"([^"]+)"|[*<]/g, (match, name?: string) => {
    if (name !== undefined) return `\`${name}\``;
    return match.length === 1 ? `\\${match}` : match;
  });
}

export function markdownTable(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [header, header.map(() => "---"), ...rows].map(line).join("\n");
}

export function page(...blocks: string[]): string {
  return `${[GENERATED, ...blocks].filter((block) => block !== "").join("\n\n")}\n`;
}

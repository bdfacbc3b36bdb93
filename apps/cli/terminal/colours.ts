const CODES = {
  bold: "1",
  dim: "2",
  red: "31",
  green: "32",
  cyan: "36",
  error: "1;31",
  warning: "1;33",
  gutter: "1;34",
};

export type Paint = (text: string) => string;
export type Colours = Record<keyof typeof CODES, Paint>;

function palette(paint: (code: string) => Paint): Colours {
  return Object.fromEntries(Object.entries(CODES).map(([name, code]) => [name, paint(code)])) as Colours;
}

export const COLOURED = palette((code) => (text) => `\x1b[${code}m${text}\x1b[0m`);
export const PLAIN = palette(() => (text) => text);

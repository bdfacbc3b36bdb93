// What any code editor has. Nothing here knows about recipes.

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { json } from "@codemirror/lang-json";
import { markdownLanguage } from "@codemirror/lang-markdown";
import { yaml, yamlFrontmatter } from "@codemirror/lang-yaml";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  tooltips,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { openBlock } from "./new-line.js";

const LANGUAGES: [RegExp, Extension][] = [
  [/\.ya?ml$/i, yaml()],
  [/\.json$/i, json()],
  [/\.md$/i, yamlFrontmatter({ content: markdownLanguage })],
  [/\.[cm]?[jt]s$/i, javascript({ typescript: true })],
];

const highlighting = HighlightStyle.define([
  { tag: [tags.propertyName, tags.definition(tags.propertyName)], color: "var(--code-key)" },
  { tag: [tags.string, tags.monospace, tags.link], color: "var(--code-string)" },
  { tag: [tags.keyword, tags.number, tags.bool, tags.null], color: "var(--code-keyword)" },
  { tag: [tags.comment, tags.meta, tags.punctuation, tags.processingInstruction], color: "var(--muted)" },
  { tag: [tags.heading, tags.strong], fontWeight: "600" },
  { tag: tags.emphasis, fontStyle: "italic" },
]);

const wavy = (colour: string) => ({
  backgroundImage: "none",
  textDecoration: `underline wavy var(${colour}) 1px`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "2px",
});

const button = {
  padding: "2px 10px",
  border: "1px solid var(--line)",
  borderRadius: "6px",
  background: "var(--surface)",
  color: "var(--text)",
  fontSize: "12px",
};

// The colours are the page's variables, so one theme serves light and dark.
const theme = EditorView.theme({
  "&": { height: "100%", color: "var(--text)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "13px / 1.65 var(--mono)" },
  ".cm-content": { padding: "10px 0" },
  ".cm-line": { padding: "0 16px 0 8px" },
  ".cm-cursor": { borderLeftColor: "var(--text)" },
  ".cm-gutters": { border: "none", background: "var(--surface)", color: "var(--muted)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "44px", paddingRight: "8px" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "none" },
  "&.cm-focused .cm-activeLine, &.cm-focused .cm-activeLineGutter": { background: "var(--hover)" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
    background: "var(--selection)",
  },
  ".cm-lintRange-error": wavy("--error"),
  ".cm-lintRange-warning": wavy("--warning"),
  ".cm-tooltip": {
    border: "1px solid var(--line)",
    borderRadius: "6px",
    background: "var(--raised)",
    boxShadow: "var(--shadow)",
    font: "13px / 1.45 var(--sans)",
  },
  ".cm-tooltip-hover": { maxWidth: "calc(100vw - 16px)", overflow: "hidden auto" },
  // Clear of the underline.
  ".cm-tooltip-hover.cm-tooltip-below": { marginTop: "4px" },
  ".cm-tooltip-section:not(:first-child)": { borderTop: "1px solid var(--line)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { padding: "3px", font: "13px var(--mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "4px 9px", borderRadius: "4px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--selection)", color: "inherit" },
  ".cm-diagnostic, .cm-recipe-hover, .cm-tooltip.cm-completionInfo": { padding: "8px 12px" },
  ".cm-diagnostic-error": { borderLeft: "3px solid var(--error)" },
  ".cm-diagnostic-warning": { borderLeft: "3px solid var(--warning)" },
  ".cm-diagnosticAction": { ...button, margin: "6px 0 0" },
  ".cm-diagnosticSource": { marginTop: "6px", font: "11px var(--mono)" },
  ".cm-panels": { background: "var(--page)", color: "inherit" },
  ".cm-panels-bottom": { borderTop: "1px solid var(--line)" },
  ".cm-panel.cm-panel-lint ul [aria-selected], .cm-panel.cm-panel-lint ul:focus [aria-selected]": {
    background: "var(--selection)",
    color: "inherit",
  },
  ".cm-panel button[name=close]": { color: "inherit" },
  ".cm-button, .cm-textfield": button,
});

/** Tab is left to the browser, so that the keyboard can always leave the editor. */
export function editorSetup(path: string): Extension {
  return [
    LANGUAGES.find(([suffix]) => suffix.test(path))?.[1] ?? [],
    EditorView.contentAttributes.of({ "aria-label": `Text of ${path}` }),
    EditorView.lineWrapping,
    lineNumbers(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    drawSelection(),
    history(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    autocompletion({ icons: false }),
    tooltips({ tooltipSpace: (view) => view.dom.getBoundingClientRect() }),
    syntaxHighlighting(highlighting),
    keymap.of([{ key: "Enter", run: openBlock }]),
    keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
    theme,
  ];
}

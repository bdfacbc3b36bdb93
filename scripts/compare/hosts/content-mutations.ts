// Changes to skills, prompts, themes and bindings.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the variables of binding files

import type { Random } from "../../fuzz/random.js";
import { editManifest, type Files, type Mutation, replaceIn, typo } from "./mutation.js";

const SKILL = "skills/triage/SKILL.md";
const PROMPT = "prompts/summarise.md";
const THEME = "themes/dusk.json";

const VALUES = [
  ...["Sorts: by urgency", "Sorts:", "'Sorts", '"Sorts: all"', "[a, b]", "[a] or b", "{a: b}", "{{a}}", "42", "true"],
  ...["", "null", '" "', "*all", "&a b", "@team", "`code`", "% of", "- a", "# a", "a #b", "!tag a"],
  ...[">\n  Sorts.", "|\nSorts."],
  ...["a\n  b", "a\nb", "a\n\tb", "Сортирует 😀", "a --- b", '"a\\qb"', "x".repeat(1100), "triage", "Triage", "a/b"],
];
const FENCES = ["--- ", "----", "--", " ---", "\n---", "---yaml", "+++", "...", "", "---\n---", "\ufeff---", "—"];
const MARKS = [..." \t\n\r:#-'\"[]{}>|&*!%@`,?\\"];

function frontMatterMutations(subject: string, path: string, keys: string[]): Mutation[] {
  const edit = (name: string, change: (text: string, random: Random) => string | Uint8Array): Mutation => ({
    name: `${subject}: ${name}`,
    apply(files, random) {
      files[path] = change(String(files[path]), random);
    },
  });
  const withEntry = (text: string, key: string, written: string, value: string) =>
    text.replace(new RegExp(`^${key}:.*\n`, "m"), "").replace("---\n", () => `---\n${written}: ${value}\n`);
  return [
    edit("another value", (text, random) => {
      const key = random.pick(keys);
      return withEntry(text, key, key, random.pick(VALUES));
    }),
    edit("a misspelt key", (text, random) => {
      const key = random.pick(keys);
      return withEntry(text, key, typo(key, random), "triage");
    }),
    edit("another fence", (text, random) => text.replace(random.pick([/^---/, /(?<=\n)---/]), random.pick(FENCES))),
    edit("a character more or less", (text, random) => {
      const at = random.below(text.lastIndexOf("---") + 4);
      return text.slice(0, at) + (random.oneIn(4) ? "" : random.pick(MARKS)) + text.slice(at + random.below(2));
    }),
    edit("other line ends", (text, random) => {
      const ends = random.pick([["\r"], ["\r\n"], ["\n", "\r", "\r\n"]]);
      return withEntry(text, "description", "description", random.pick(VALUES)).replace(/\n/g, () => random.pick(ends));
    }),
    {
      ...edit("UTF-16", (text, random) => Buffer.from(random.pick(["", "\ufeff"]) + text, "utf16le")),
      excuse: "what loads is not what was written",
    },
    edit("another encoding", (text, random) =>
      Buffer.from(random.pick(["", "\ufeff"]) + text.replace(".", "é"), random.pick(["latin1", "utf8"] as const)),
    ),
  ];
}

type Theme = Record<string, unknown> & { colors: Record<string, unknown>; vars: Record<string, unknown> };

const COLOURS = [
  ...["#fff", "#ffff", "#12345g", "#11223344", "fff", "red", "", " ", "rgb(1, 2, 3)", "accent", "cyan", "cyna"],
  ...["toString", "oklch(62% 0.1 250)", "oklch(62 0.1 250)", "oklch(.6 -1 0)", "oklch(0.6, 0.1, 250)"],
  ...["oklch(1 0 1e2deg)", "oklch(1 0)", "okhsl(20 50% 0.5)", "okhsl(20 50 50)", "OKHSL( 20deg 1 1 )", "okhsl(20 1 1"],
  ...[0, 255, 256, -1, 1.5, "7", null, true, []],
];

function themeMutation(name: string, edit: (theme: Theme, random: Random) => unknown): Mutation {
  return {
    name: `theme: ${name}`,
    kind: "pi-package",
    apply(files, random) {
      const theme = JSON.parse(String(files[THEME]));
      edit(theme, random);
      files[THEME] = JSON.stringify(theme);
    },
  };
}

function rename(object: Record<string, unknown>, random: Random): void {
  const key = random.pick(Object.keys(object));
  object[typo(key, random)] = object[key];
  if (!random.oneIn(4)) delete object[key];
}

/** Ways to name a variable, sound or not. None of them spells an address. */
const VARIABLE_FORMS = "${X}|${X:-none}|$env:X|$X|${env:X}|${X-none}|${X:none}|{{X}}|${{X}}|${X|${ X }".split("|");

/** Binds a required server, so that a binding which does not reach the stand-in stops the launch. */
function bind(files: Files, entry: object): void {
  editManifest(files, ({ pi }) => {
    pi.mcp = { servers: [{ id: "notes", required: true, tools: { include: ["search"] } }] };
  });
  replaceIn(files, "agents/agent.yaml", /$/, "mcp:\n  mode: tools\n  servers:\n    notes: { include: [search] }\n");
  const sound = { id: "notes", url: "${STAND_IN_URL}", headers: { Authorization: "Bearer ${STAND_IN_TOKEN}" } };
  files[".gitignore"] = ".pi/mcp.local.json\n";
  files[".pi/mcp.local.json"] = JSON.stringify({ servers: [{ ...sound, ...entry }] });
}

export const CONTENT_MUTATIONS: Mutation[] = [
  ...frontMatterMutations("skill", SKILL, ["name", "description", "disable-model-invocation", "metadata"]),
  ...frontMatterMutations("prompt", PROMPT, ["description", "argument-hint"]),
  themeMutation("another colour", ({ colors, vars }, random) => {
    const group = random.pick([colors, vars]);
    group[random.pick(Object.keys(group))] = random.pick<unknown>(COLOURS);
  }),
  themeMutation("a key less", (theme, random) => {
    const group = random.pick([theme, theme.colors, theme.vars]);
    delete group[random.pick(Object.keys(group))];
  }),
  themeMutation("a misspelt key", (theme, random) => rename(random.pick([theme, theme.colors, theme.vars]), random)),
  themeMutation("another field", (theme, random) => {
    const key = random.pick(["name", "appearance", "vars", "colors", "export", "$schema", "author"]);
    theme[key] = random.pick<unknown>(["dark", "a/b", "", " ", 1, null, [], {}, { pageBg: "#fff" }, { page: 1 }]);
  }),
  {
    name: "binding: another form of a variable",
    kind: "recipe",
    apply(files, random) {
      const form = (name: string) => random.pick(VARIABLE_FORMS).replace("X", name);
      const headers = { Authorization: `Bearer ${form("STAND_IN_TOKEN")}` };
      bind(files, random.oneIn(2) ? { url: form("STAND_IN_URL") } : { headers });
    },
  },
  {
    name: "binding: another entry",
    kind: "recipe",
    apply(files, random) {
      const entries = [{ id: typo("notes", random) }, { id: undefined }, { id: 1 }, { url: undefined }, { url: "" }];
      const more = [{ url: 1 }, { transport: "sse" }, { transport: "streamable_http" }, { transport: 1 }, { name: 1 }];
      bind(files, random.pick<object>([...entries, ...more, { headers: "a" }, { headers: { Authorization: 1 } }]));
    },
  },
  {
    name: "binding: another file",
    kind: "recipe",
    apply(files, random) {
      bind(files, {});
      const [old, text] = random.pick([
        ["servers", "mcpServers"],
        ["servers", typo("servers", random)],
        ["headers", typo("headers", random)],
        ["]", ",]"],
        ["{", "\ufeff{"],
        ["[", "[null,"],
      ] as const);
      replaceIn(files, ".pi/mcp.local.json", old, text);
    },
  },
];

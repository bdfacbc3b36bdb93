// The deliberate differences from upstream's checker. docs/upstream.md gives the reason for each kind.

export interface Kind {
  name: string;
  /** Errors, written as `CODE PATH: MESSAGE`, that only we report. */
  ours?: RegExp[];
  /** Those that only upstream reports. */
  theirs?: RegExp[];
  /** What the snapshot's JSON must hold for this kind to be the cause. */
  needs?: RegExp;
}

export const KINDS: Kind[] = [
  {
    name: "Later releases",
    ours: [
      /^(dependency\.skills_|package\.peer_version_missing|judge\.type_invalid)/,
      /^package\.local_config_present .*("id"|each server once|api\.local\.json)/,
      /^pi\.runtime_invalid .*\.(system"|imports\[)/,
    ],
    theirs: [
      /^pi\.unknown_key .*'(documents|evals|issues|productivity|search|signature)'/,
      /^agent\.\S*key_unknown .*'(behind|cache|fallbacks|instructions|model_overrides|phases|preprocess|resources)'/,
      /^judge\.unknown_field .*'(ai|questions|sample)'/,
      /^pi\.channels_invalid .*requires dependency '@introspection-ai\/recipe-channel-slack'/,
      /^package\.agents_unmatched .*'node_modules\//,
    ],
  },
  { name: "Later releases", needs: /\\ntools:( \{|\\n +[a-z])/, theirs: [/^agent\.tools_invalid /] },
  { name: "Later releases", needs: /\\nquestions:/, theirs: [/^judge\.(instructions|llm)_missing /] },
  { name: "Later releases", needs: /judges\/[^"]*","content":"[^"]*(\\n| )ai:/, theirs: [/^judge\.llm_missing /] },
  { name: "Later releases", needs: /mode: codemode/, theirs: [/^agent\.mcp_mode_invalid /] },
  { name: "Later releases", needs: /[dD]ependencies\\"/, theirs: [/^agent\.(skill|subagent)_missing /] },
  {
    name: "YAML as the host reads it",
    ours: [/^agent\.session\.\S+ .*, not a string$/, /^agent\.\S+ .*"<<"/],
  },
  {
    name: "YAML as the host reads it",
    needs: /: (off|no|yes|on)\b/,
    theirs: [/^agent\.\S*(thinking_level|description)_invalid /],
  },
  { name: "YAML as the host reads it", needs: /: \d+_\d/, ours: [/^agent\.\S+ .*, not a string$/] },
  {
    name: "Paths as the host reads them",
    ours: [
      /^package\.agents_(missing|overlap) /,
      /^package\.agents_invalid .*segment/,
      /^package\.\w+_unmatched .*: "( |.*\*\*)/,
      /^agent\.\S+ \S+\.YA?ML: /,
    ],
  },
  {
    name: "Paths as the host reads them",
    needs: /\\"\.\/|\/\\"|\?\?/,
    theirs: [/^package\.\w+_(invalid|missing|non_loadable|unmatched) /, /^pi\.runtime_path_invalid /],
  },
  {
    name: "What the host accepts or refuses",
    ours: [
      /^agent\.mcp_activation_tool_unauthorized .*the package/,
      /^pi\.runtime_invalid .*python\.version/,
      /^package\.system_prompt_invalid /,
    ],
    theirs: [/^pi\.mcp_invalid .*duplicate entry/],
  },
  {
    name: "Files that upstream does not read",
    ours: [/^(extension|skill|resources)\./, /^(mcp\.manifest_invalid|package\.lockfile_stale) /],
  },
  { name: "Files that upstream does not read", ours: [/^package\.(extensions_undeclared|write_unfinished) /] },
  { name: "Files that upstream does not read", ours: [/^(pi\.evals_row_invalid|judge\.on\.\w+) \S+\.jsonl: /] },
  { name: "Paths that hide a file", ours: [/^snapshot\.path_(invalid|conflict) /] },
  { name: "Paths that hide a file", needs: /"path":"[^"]* "/, ours: [/^agent\./] },
  { name: "Links and unread files", ours: [/^file\.unreadable .*UTF-16/] },
  { name: "Credentials", ours: [/^(package\.credential_literal|mcp\.variable_foreign) /] },
  {
    name: "Links and unread files",
    needs: /"(symlink|unreadable)":|"content":null/,
    ours: [/^(package\.symlink_\w+|file\.unreadable) /],
    theirs: [/^agent\.(unreadable|skill_missing) /],
  },
  { name: "Links and unread files", needs: /"symlink":"[^"]*SKILL\.md"/, ours: [/^agent\.skill_ambiguous /] },
  { name: "Our own settings and limits", needs: /recipeCheck/, ours: [/^(config\.invalid|agent\.tool_unknown) /] },
  {
    name: "Our own settings and limits",
    ours: [/^limit\./],
    theirs: [/^package\.manifest_malformed .*recursion limit exceeded/],
  },
];

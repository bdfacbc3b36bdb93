// Recipes with one secret each, in some spelling and place, and often with a fault beside it.

import { Random } from "../../scripts/fuzz/random.js";

const LETTERS = "bcdfghjkmnpqrstvwz";
const letters = (random, count) => Array.from({ length: count }, () => random.pick([...LETTERS])).join("");
/** Letters of both cases and digits, in turns. */
const noise = (random, count) =>
  Array.from(
    { length: count },
    (_, at) => [letters(random, 1), letters(random, 1).toUpperCase(), random.below(10)][at % 3],
  ).join("");

const PASSWORDS = [
  (random) => `${letters(random, 7)}${random.below(100)}`,
  (random) => `${letters(random, 6)}%40${letters(random, 6)}1`,
  (random) => `${letters(random, 6)}4$3${letters(random, 6)}`,
  (random) => `$${letters(random, 8)}7`,
  (random) => `${letters(random, 6)}*9${letters(random, 6)}`,
  (random) => `${letters(random, 6)}/2+${letters(random, 6)}=`,
  (random) => `${letters(random, 6)}@5!${letters(random, 6)}`,
  (random) => `${letters(random, 7)}-here2`,
  (random) => noise(random, 24),
];

const LABELS = [
  (secret) => `export OPENAI_API_KEY=${secret}`,
  (secret) => `AWS_SECRET_ACCESS_KEY=${secret}`,
  (secret) => `GITHUB_TOKEN="${secret}"`,
  (secret) => `DB_PASS='${secret}'`,
  (secret) => `Authorization: Bearer ${secret}`,
  (secret) => `curl -H "X-Api-Key: ${secret}" host`,
  (secret) => `send Bearer ${secret} along`,
  (secret) => `password: ${secret}`,
  (secret) => `**Password:** ${secret}`,
  (secret) => `client_secret = ${secret}`,
  (secret) => `{"apiKey": "${secret}"}`,
  (secret) => `mysql --password ${secret}`,
  (secret) => `Cookie: theme=dark; session=${secret}`,
  (secret) => `postgres://admin:${secret}@db.test/main`,
  (secret) => `see (https://bob:${secret}@host.test)`,
  (secret) => `https://host.test/mcp?page=1&access_token=${secret}`,
];

/** Secrets that need no label, each around a random body. */
const LOOKS = [
  (body) => `ghp_${body}`,
  (body) => `sk-ant-api03-${body}`,
  (body) => `xoxb-1234-${body}`,
  (body) => `eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.${body}`,
  (body) => `-----BEGIN PRIVATE KEY----- ${body.toLowerCase()} -----END PRIVATE KEY-----`,
];

const AGENT = "agents/agent.yaml";
const JUDGE = "judges/helpful.yaml";
const SKILL = "skills/notes/SKILL.md";
const json = JSON.stringify;
const manifest = (more = "") =>
  `{\n  "name": "demo",\n${more}  "pi": {"extensions": ["a.ts"], "mcp": {"manifests": ["mcp.json"], "servers": [{"id": "crm", "tools": {"include": ["*"]}}]}}\n}\n`;

const SOUND = {
  "package.json": manifest(),
  [AGENT]: "name: agent\nai:\n  model: openai/gpt-5\n",
  "agents/heir.yaml":
    "name: heir\nfrom: agent\ntools: [read]\nskills: [notes]\nmcp: {mode: tools, servers: {crm: {include: [find]}}}\n",
  [JUDGE]: "name: helpful\nllm: {model: gpt-5}\ninstructions: Right?\n",
  [SKILL]: "---\nname: notes\ndescription: Takes notes.\n---\n",
  "mcp.json": '{"servers": [{"id": "crm", "tools": [{"name": "find"}]}]}\n',
  "a.ts": "export default () => {};\n",
};
const agent = (more) => ({ [AGENT]: SOUND[AGENT] + more });
/** A recipe of edition 0.13, whose judge `migrate` rewrites. */
const dated = (more) => ({
  [JUDGE]: `judge: helpful\n${more}llm: {model: gpt-5}\ninstructions: Right?\n`,
  "package.json":
    '{"name": "demo", "description": "A demo.", "pi": {"agents": ["agents/agent.yaml"]}, "recipeCheck": {"edition": "0.13"}}\n',
  [AGENT]: `name: agent\ndescription: D.\nmodel:\n  name: openai/gpt-5\n  thinking_level: low\ntools: [read]\nsystem_instructions:\n  content: Be brief.\n`,
});

/** Each gives the files that differ from the sound recipe. */
export const PLACES = {
  "a comment beside a fix": (line) => agent(`# ${line}\ntools: read\n`),
  "a comment on a faulty line": (line) => agent(`tols: [read] # ${line}\n`),
  "a comment beside a migration": (line) => dated(`# ${line}\n`),
  "a line by itself": (line) => agent(`${line}\ntools: read\n`),
  "a line after a tab": (line) => agent(`system_instructions:\n\tcontent: |\n\t\tCall it.\n\t\t${line}\n`),
  "a block in the wrong place": (line) => agent(`system_instructions: |\n  Call it.\n  ${line}\n`),
  "a block of instructions": (line) => agent(`system_instructions:\n  content: |\n    Call it.\n    ${line}\n`),
  "folded instructions": (line) => agent(`system_instructions:\n  content: >\n    Call it.\n    ${line}\n`),
  "a description": (line) => agent(`description: ${json(line)}\n`),
  "a description beside a fix": (line) => agent(`description: ${json(line)}\ntools: read\n`),
  "an unquoted description": (line) => agent(`description: Use ${line} #now\n`),
  "a key": (line) => agent(`${json(line)}: 1\n`),
  "a tool": (line) => agent(`tools: [${json(line)}]\n`),
  "a subagent": (line) => agent(`subagents: [${json(line)}]\n`),
  "a choice": (line) => agent(`  thinking_level: ${json(line)}\n`),
  "a request option": (line) => agent(`  options: {metadata: {note: ${json(line)}}}\n`),
  "a judge's variable": (line) => ({
    [JUDGE]: `name: helpful\ninstructions: Right?\nllm: {model: a, local: {base_url: "https://a.test", api_key_env: ${json(line)}}}\n`,
  }),
  "a pattern": (line) => ({ "package.json": json({ name: "demo", pi: { skills: [line] } }) }),
  "the package's name": (line) => ({ "package.json": json({ name: line, pi: {} }) }),
  "an agent's name": (line) => ({ [AGENT]: `name: ${json(line)}\nai: {model: a/b}\n` }),
  "a skill's name": (line) => ({ [SKILL]: `---\nname: ${json(line)}\ndescription: D.\n---\n` }),
  "a dependency": (line) => ({ "package.json": manifest(`  "dependencies": {"a": ${json(line)}},\n`) }),
  "a model": (line) => ({ [AGENT]: `name: agent\nai:\n  model: ${json(line)}\n` }),
  "the system prompt": (line) => ({ "SYSTEM.md": `Be brief.\n${line}\n` }),
  "a skill's description": (line) => ({ [SKILL]: `---\nname: notes\ndescription: ${json(line)}\n---\n` }),
  "a skill's front matter": (line) => ({ [SKILL]: `---\nname: notes\ndescription: Use ${line}\n---\n` }),
  "a skill's body": (line) => ({
    [SKILL]: `\ufeff---\ndescription: Notes.\n---\n${line}\n`.replace("---\n", `---\n# ${line}\n`),
  }),
  "a prompt template": (line) => ({ "prompts/brief.md": `---\ndescription: ${json(line)}\n---\n${line}\n` }),
  "a judge's instructions": (line) => ({
    [JUDGE]: `name: helpful\nllm: {model: gpt-5}\ninstructions: ${json(line)}\n`,
  }),
  "a judge's model": (line) => ({ [JUDGE]: `name: helpful\nllm: {model: ${json(line)}}\ninstructions: Right?\n` }),
  "the manifest's description": (line) => ({ "package.json": manifest(`  "description": ${json(line)},\n`) }),
  "a script beside a fix": (line) => ({ "package.json": `\ufeff${manifest(`  "scripts": {"a": ${json(line)}},\n`)}` }),
  "a comment in the manifest": (line) => ({ "package.json": manifest(`  // ${line}\n`) }),
  "a tool's description": (line) => ({
    "mcp.json": json({ servers: [{ id: "crm", tools: [{ name: "find", description: line }] }] }),
  }),
  "an example binding": (line) => ({ ".pi/mcp.local.example.json": json({ servers: [{ id: "crn", name: line }] }) }),
  "code beside a faulty import": (line) => ({
    "a.ts": `import "./gone.ts"; const a = ${json(line)};\n${SOUND["a.ts"]}`,
  }),
  "a comment in code": (line) => ({ "a.ts": `// ${line}\nimport "./A.ts"; // ${line}\n${SOUND["a.ts"]}` }),
};

/** `parts` are the runs of the secret, none of which may be seen. Seeds in a row go through every place. */
export function plant(seed) {
  const random = new Random(seed);
  const [place, filesWith] = Object.entries(PLACES)[seed % Object.keys(PLACES).length];
  const hasLabel = !random.oneIn(5);
  const secret = hasLabel ? random.pick(PASSWORDS)(random) : noise(random, 36);
  const line = random.pick(hasLabel ? LABELS : LOOKS)(secret);
  const newline = random.oneIn(4) ? "\r\n" : "\n";
  const texts = Object.entries({ ...SOUND, ...filesWith(line) });
  const files = Object.fromEntries(texts.map(([path, text]) => [path, text.replaceAll("\n", newline)]));
  return { title: `seed ${seed}, ${place}: ${line}`, files, parts: secret.toLowerCase().match(/[a-z0-9]{6}/g) };
}

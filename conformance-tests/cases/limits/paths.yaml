name: a path of 65 segments
files:
  skills/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/b: ""
expect: [error limit.paths in .]
---
name: thousands of globs over thousands of files
files:
  package.json: '{"name": "demo", "pi": {"prompts": [⟦2000×"p/*{n}x*", ⟧"p"]}}'
  p/prompt-{1..2000}.md: Write a brief.
expect: [error limit.patterns in package.json]
---
name: a chain of 1,001 agents under 0.13
base: "0.13"
files:
  agents/a{1..998}.yaml: "name: a{n}\nfrom: a{n+1}\n"
  agents/a999.yaml: "name: a999\nfrom: agent\n"
  agents/last.yaml: "name: last\nfrom: «a1»\n"
expect: [error limit.inheritance]
---
name: a chain of 65 imports
files:
  package.json: '{"name": "demo", "pi": {"extensions": ["index.ts"]}}'
  index.ts: "import \"./m1.ts\";\nexport default () => {};\n"
  m{1..64}.ts: import "./m{n+1}.ts";
  m65.ts: ""
expect: [error limit.imports in m65.ts]

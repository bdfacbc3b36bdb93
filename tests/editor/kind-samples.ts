/** A file for each table of the kinds other than a recipe, with one of its keys and part of what that means. */
export const KIND_SAMPLES = [
  ["pi-package", "package.json", '{\n"pi": {"themes": ["themes"]}}', "themes", "globs of themes"],
  ["pi-package", "themes/dusk.json", '{"name": "dusk",\n"appearance": "dark"}', "appearance", "the background"],
  ["template", "template.yaml", "variables:\n  - name: a\n    prompt: Which?\n", "prompt", "the question"],
  ["farmslot", "project.json", '{"recipe": {\n"adapter": "web"}}', "adapter", "the active adapter"],
  ["farmslot", "recipe-library.json", '{\n"platforms": ["web"]}', "platforms", "a platform's variants"],
  ["farmslot", "recipes/smoke.recipe.json", '{"workflow": {\n"entry": "a"}}', "entry", "the first node"],
  ["farmslot", "a.action-manifest.json", '{"actions": {"a.b": {"schema": {\n"type": "object"}}}}', "type", "kinds of"],
].map(([kind, path, text, key, meaning]) => ({ kind, path, text, key, meaning }));

export const KIND_FILES = {
  ...Object.fromEntries(KIND_SAMPLES.map(({ path, text }) => [path, text])),
  "themes/notes.md": "Not a theme.\n",
  "template/SYSTEM.md.tmpl": "{{ a }}\n",
};

"""On seeded templates, sound and faulty, both checkers give the same files or both refuse. Arguments: COUNT SEED"""

import dataclasses
import json
import random
import sys
from collections import Counter
from collections.abc import Callable
from types import ModuleType
from typing import Any

import introspection_recipe_check as upstream

import recipe_check as ours

NAMES = ["slug", "title", "count", "debug", "level", "a b", "größe"]
VALUES = {
    "string": [
        "demo",
        "my-agent",
        "Två ord",
        "x/y",
        "",
        'say "hi"',
        "line\n\ttab\b\x01",
        "😀",
        "{{ slug }}",
        "a.tmpl",
    ],
    "boolean": ["true", "True", "yes", "1", "false", "False", "no", "0", ""],
    "integer": ["7", "+7", "-0", "007", "9223372036854775807", "-9223372036854775808"],
    "choice": ["low", "high"],
}
BAD_VALUES = [
    "TRUE",
    "on",
    " 7",
    "1.0",
    "9223372036854775808",
    "-",
    "..",
    "CON",
    "a:b",
    "end.",
    ".GIT",
    "lpt¹.x",
]
BAD_FIELDS = [
    "type: text",
    "type: null",
    "when: nothing",
    "choices: low",
    "default: {{ slug }}",
    "prompt: [a]",
]
# No line begins with a tab: upstream drops the rest of such a file without a word, and we refuse it.
BAD_TOPS = [
    "version: 2",
    "version: 1.0",
    "version:",
    "name: [a]",
    "- a",
    "name: a\nname: b",
]
BAD_PLACEHOLDERS = [
    "{{ nothing }}",
    "{{ slug",
    "{{}}",
    "{{ slug | upper }}",
    "{{ slug | }}",
    "{{{slug}}}",
]
BAD_PATHS = [
    "nul.txt",
    "a?b",
    "b ",
    ".git/config",
    ".tmpl",
    "README.md/inner",
    "README.md",
    "x\x7f",
    "com1 .md",
]
PLAIN = ["text ", "}} ", "{ ", "\r\n", "\ufeff", "é日本", "$x\n"]
MANIFESTS = [
    "name: old\n",
    "# why\npath: .\n",
    "",
    "path: app/\nname: 5",
    "{name: demo}",
    "- a",
    "path: ../x",
    None,
]
PACKAGES = [
    '{"name":"old"}',
    "{}",
    '{\n  "name": "demo"\n}',
    '{"packages":{"":{"a":1},"b":{}}}',
    "[]",
    "{",
    None,
]


class Maker(random.Random):
    def faulty(self, sound: str, faults: list[str]) -> str:
        return self.choice(faults) if self.random() < 0.025 else sound

    def placeholder(self, names: list[str], filters: tuple[str, ...] = ("",)) -> str:
        space = self.choice(["", " ", "\t "])
        sound = "{{" + space + self.choice(names) + self.choice(filters) + space + "}}" if names else "plain"
        return self.faulty(sound, BAD_PLACEHOLDERS)

    def manifest(self) -> tuple[str, dict[str, str], list[str]]:
        lines = [
            self.faulty(
                self.choice(["version: 1", "name: 1.50", "description: Små", "other: {}"]),
                BAD_TOPS,
            )
        ]
        lines.append("variables:")
        supplied: dict[str, str] = {}
        kinds: dict[str, str] = {}
        for name in self.sample(NAMES, self.randrange(5)):
            kind = self.choice(list(VALUES))
            fields = {"name": self.faulty(name, ['""', "slug", "null"]), "type": kind}
            if kind == "choice":
                fields["choices"] = self.faulty("[low, high]", ["[]", "[low, null]"])
            booleans = [each for each in kinds if kinds[each] == "boolean"]
            if booleans and self.random() < 0.6:
                fields["when"] = self.choice(booleans)
            value = self.faulty(self.choice(VALUES[kind]), BAD_VALUES)
            if self.random() < 0.4:
                derived = self.placeholder([each for each in kinds if kind in ("string", kinds[each])])
                fields["default"] = json.dumps(self.choice([value, derived]), ensure_ascii=False)
            if self.random() < (0.4 if "default" in fields or "when" in fields else 0.97):
                supplied[self.faulty(name, ["undeclared"])] = value
            entry = [f"{key}: {text}" for key, text in fields.items()] + [self.faulty("prompt: 5", BAD_FIELDS)]
            lines.append("  - " + "\n    ".join(entry))
            kinds[name] = kind
        return self.choice(["\n", "\r\n"]).join(lines), supplied, list(kinds)

    def payload(self, manifest: str, names: list[str]) -> dict[str, Any]:
        def text() -> str:
            filters = ("", "", " | json", "|yaml")
            return "".join(self.choice(PLAIN) + self.placeholder(names, filters) for _ in range(self.randrange(3)))

        paths = [
            "README.md.tmpl",
            "a/b.tmpl.tmpl",
            f"skills/s{self.placeholder(names)}/SKILL.md",
            "logo.png",
        ]
        chosen = {self.faulty(path, BAD_PATHS) for path in self.sample(paths, self.randrange(1, 5))}
        prefix = "template/" if self.random() < 0.9 else ""
        files = [
            {
                "path": prefix + path,
                "content": None if path == "logo.png" or self.random() < 0.01 else text(),
            }
            for path in sorted(chosen)
        ]
        if prefix or self.random() < 0.2:
            files += [
                {"path": "template.yaml", "content": manifest},
                {"path": "notes.tmpl", "content": "{{"},
            ]
        return {
            "files": files,
            "directories": [prefix + "empty" + self.placeholder(names)][: self.randrange(2)],
        }

    def recipe(self) -> dict[str, Any]:
        files = {f".introspection/{self.choice(['old.yaml', 'demo.yaml', 'old.yml', 'x/y.yaml'])}": MANIFESTS}
        files[self.faulty("README.md", [".introspection/second.yaml"])] = MANIFESTS
        for path in self.sample(
            [
                "package.json",
                "package-lock.json",
                "app/package.json",
                "npm-shrinkwrap.json",
            ],
            2,
        ):
            files[path] = PACKAGES[:4] * 6 + PACKAGES
        return {"files": [{"path": path, "content": self.choice(texts)} for path, texts in files.items()]}


def tree(snapshot: Any) -> object:
    """Order does not count, nor does naming a folder that has a file."""
    paths = [file["path"] for file in snapshot["files"]] + [f"{path}/" for path in snapshot["directories"]]
    folders = {path[:at] for path in paths for at, char in enumerate(path) if char == "/"}
    return {file["path"]: file.get("content") for file in snapshot["files"]}, folders


def named(before: Any, after: Any) -> object:
    """Upstream lays out anew a file that it changes, and we change only the name. So those count by their values."""
    kept = [file["content"] for file in before["files"]]

    def meaning(path: str, content: str | None) -> object:
        if content is None or content in kept:
            return content
        if path.endswith(".json"):
            return json.loads(content)
        return upstream.parse_template_manifest(content).name

    return {file["path"]: meaning(file["path"], file.get("content")) for file in after["files"]}


def outcome(call: Callable[[ModuleType], object], checker: ModuleType) -> object:
    try:
        return call(checker)
    except ValueError:
        return "refused"


def calls(maker: Maker) -> tuple[object, dict[str, Callable[[ModuleType], object]]]:
    manifest, supplied, names = maker.manifest()
    template, recipe = maker.payload(manifest, names), maker.recipe()
    slug, title = (
        maker.faulty("demo", ["Demo", "a--b", "", "a" * 64]),
        maker.choice([None, "demo", 'A: "b"', "5"]),
    )
    return (manifest, supplied, template, recipe, slug, title), {
        "manifest": lambda it: dataclasses.asdict(it.parse_template_manifest(manifest)),
        "variables": lambda it: it.resolve_template_variables(manifest, supplied),
        "render": lambda it: tree(it.render_template(template, it.resolve_template_variables(manifest, supplied))),
        "cases": lambda it: [
            (each.name, tree(each.rendered)) for each in it.check_template_cases(template, [{"variables": supplied}])
        ],
        "identity": lambda it: named(recipe, it.ensure_identity(recipe, slug, title)),
    }


def main(count: int, seed: int) -> int:
    tally: Counter[str] = Counter()
    faults = [f"{name} is not exported" for name in upstream.__all__ if not hasattr(ours, name)]
    for number in range(count):
        given, each = calls(Maker(f"{seed}-{number}"))
        for name, call in each.items():
            theirs, own = outcome(call, upstream), outcome(call, ours)
            tally[f"{name}: {'differ' if theirs != own else 'both refuse' if own == 'refused' else 'same'}"] += 1
            if theirs != own:
                faults.append(f"{name} of template {number}: {given!r}\n  upstream: {theirs!r}\n  ours: {own!r}")
    print(
        *faults[:5],
        *(f"{key}: {total}" for key, total in sorted(tally.items())),
        sep="\n",
    )
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2])))

import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from recipe_check import _directory, check_recipe, resolve_recipe_files

MANIFEST = '{"name": "demo", "pi": {}}'
AGENT = "name: agent\nai: {model: openai/gpt-5}\n"


def test_blank_instructions_give_an_empty_prompt_as_in_node():
    agent = AGENT + 'system_instructions: {content: " "}\n'
    files = [{"path": "package.json", "content": MANIFEST}, {"path": "agents/agent.yaml", "content": agent}]
    resolution = resolve_recipe_files({"files": files})
    assert resolution.system_prompt_override() == ""
    assert resolution.system_prompt_override("Base.") == "Base."


class WindowsEntry:
    """An entry as Windows lists it, where a link to a folder stands for a junction: a folder with a reparse tag."""

    def __init__(self, entry):
        self._entry = entry
        self.name, self.path, self.is_file = entry.name, entry.path, entry.is_file

    def is_symlink(self):
        return False

    def is_dir(self, follow_symlinks):
        return self._entry.is_dir()

    def stat(self, follow_symlinks):
        return SimpleNamespace(st_reparse_tag=0xA0000003 if self._entry.is_symlink() else 0)


def test_a_junction_is_not_followed_out_of_the_root(tmp_path: Path, monkeypatch: pytest.MonkeyPatch):
    for path, text in {"recipe/package.json": MANIFEST, "outside/agent.yaml": AGENT}.items():
        (tmp_path / path).parent.mkdir()
        (tmp_path / path).write_text(text)
    (tmp_path / "recipe/agents").symlink_to(tmp_path / "outside")
    as_link = check_recipe(tmp_path / "recipe")
    scandir = os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: map(WindowsEntry, scandir(path)))
    monkeypatch.setattr(_directory, "_HAS_JUNCTIONS", True, raising=False)
    assert not as_link.valid
    assert check_recipe(tmp_path / "recipe") == as_link

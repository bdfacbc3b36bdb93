"""Recipes for the tests. The conformance cases, which run through this package too, cover the rules."""

from pathlib import Path

EXAMPLE = Path(__file__).parents[3] / "examples/research-brief"
MODEL = "ai: {model: openai/gpt-5}\n"


def recipe(**agents):
    files = [{"path": f"agents/{name}.yaml", "content": f"name: {name}\n{text}"} for name, text in agents.items()]
    return {"files": [{"path": "package.json", "content": '{"name": "demo", "pi": {}}'}, *files]}


SOUND = recipe(agent=MODEL)
MISSPELT = recipe(agent=f"{MODEL}subagents: [reveiwer]\n", reviewer=MODEL)

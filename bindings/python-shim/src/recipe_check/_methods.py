"""The methods of the result classes, which the build writes into _resolved.py from the TypeScript types."""

from dataclasses import asdict
from typing import Any


class ResultMethods:
    __slots__ = ()

    def to_dict(self: Any) -> dict[str, Any]:
        # Only an attribute has to keep clear of Python's keywords.
        return asdict(self, dict_factory=lambda fields: {name.removesuffix("_"): value for name, value in fields})


class AgentResolutionMethods(ResultMethods):
    __slots__ = ()

    def system_prompt_override(self: Any, base: str | None = None) -> str | None:
        """The whole system prompt, given the host's own."""
        text: str = self.system_prompt.text
        if not self.system_prompt.follows_host_prompt:
            return text
        return "\n\n".join(filter(None, (base, text))) if self.agent.system_instructions else base

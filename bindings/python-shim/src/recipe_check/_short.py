"""The command line's short format."""

import re

# As in apps/shared/text.ts: what a terminal or a CI log would act on, or not show.
_HIDDEN = (
    "[^ -~\xa0-\U000dffff]|[\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff]"
    r"|(?<=##)\[|(?<=##vso)\[|^(\s*):(?=:)"
)
_NAMES = {"\n": "\\n", "\r": "\\r", "\t": "\\t"}


def visible(text: str) -> str:
    """Untrusted text as one line that is only displayed."""
    return re.sub(_HIDDEN, _spelled_out, text)


def _spelled_out(match: re.Match[str]) -> str:
    character = match[0][-1]
    return match[0][:-1] + _NAMES.get(character, f"\\u{{{ord(character):x}}}")


def problems(errors: int, warnings: int) -> str:
    counts = [
        f"{count} {noun}{'s' * (count > 1)}" for count, noun in ((errors, "error"), (warnings, "warning")) if count
    ]
    return " and ".join(counts) or "no problems"

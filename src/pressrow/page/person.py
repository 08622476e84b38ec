"""A template that says "we", for a writer who says "I"."""

import re
from collections.abc import Mapping

TAG = re.compile(r"(\{\{.*?\}\}|\{%.*?%\})", re.DOTALL)
QUOTED = re.compile(r'"[^"]*"')
FACT = re.compile(r'"[a-z_]{4,}"')  # such as "ours"


def swapped(template: str, words: Mapping[str, str]) -> str:
    """In its text, and in the quoted words of its tags. Its lines stay where they were."""
    any_of = re.compile(
        rf"\b({'|'.join(re.escape(old).replace(r'\ ', r'\s+') for old in words)})\b"
    )

    def swap(text: str) -> str:
        return any_of.sub(
            lambda found: words[" ".join(found[0].split())] + "\n" * found[0].count("\n"), text
        )

    def in_quotes(found: re.Match[str]) -> str:
        return found[0] if FACT.fullmatch(found[0]) else swap(found[0])

    parts = TAG.split(template)
    return "".join(
        QUOTED.sub(in_quotes, part) if at % 2 else swap(part) for at, part in enumerate(parts)
    )

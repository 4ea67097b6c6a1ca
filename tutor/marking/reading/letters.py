"""An option's letter, as people write it."""

import re

from tutor.maths.words import REASONS

_LETTER = (
    r"(?:i think )?(?:(?:the )?(?:option|answer|choice)(?: is|:)? |it'?s )?"
    rf"\(?([a-z])(?:[).:,]|$| - | (?={'|'.join(REASONS)}))"
)
# "a" and "i" before another word are English.
_LONE_LETTER = r"(?<![\w'])(?![ai] \w)[a-z](?![\w'])"


def tidied(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").strip("\"'`*$ \t\n").split())


def leading_letter(text: str) -> tuple[str, str] | None:
    """`Option B, because…` as `b` and the rest."""
    text = tidied(text)
    match = re.match(_LETTER, text)
    return (match[1], text[match.end() :]) if match else None


def lone_letters(text: str) -> set[str]:
    return set(re.findall(_LONE_LETTER, text))

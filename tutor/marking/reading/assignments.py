"""Settings as they are typed: `eta=0.05, rho=0.95`, `lr: 0.1 and rho 0.9`, or one bare value."""

import re
from collections.abc import Collection

from tutor.errors import NotationError

_NAME = r"[^\W\d]\w*(?:\{\w+\})?"
_NAMED = rf"(?:learning rate|\\?{_NAME})\s*(?:=|:|\bis\b|\bto\b|\baround\b)"
_LABEL = re.compile(rf"(?<![\w\\]){_NAMED}", re.IGNORECASE)
_BETWEEN = re.compile(r"(?:[\s,;$]|\band\b|--set|\.$)*$")
_OPENING = re.compile(
    r"(?:[\s$]|--set|\b(?:set|use|try|take|with|let'?s|maybe|ok|how about)\b)*", re.IGNORECASE
)


def assignments(text: str, settable: Collection[str]) -> list[tuple[str, str]]:
    """Return (name as typed, text of its value) for each setting.

    A bare value is taken only if `settable` has just one name. Otherwise raise NotationError unless
    the text begins by naming a setting. Names are not checked against `settable`.
    """
    if text.strip().startswith("{"):  # a dictionary, as in {"lr": 0.1}
        text = re.sub(r"[\"']", "", text.strip().strip("{}"))
    labels = list(_LABEL.finditer(text))
    usage = ", ".join(f"{name}=…" for name in settable)
    if not labels and len(settable) == 1:
        return [(next(iter(settable)), _OPENING.sub("", text, count=1))]
    if not labels or not _OPENING.fullmatch(text[: labels[0].start()]):
        raise NotationError(f"Name each setting, as in {usage}", 0)
    ends = [*(label.start() for label in labels[1:]), len(text)]
    return [
        (_name(label[0]), _BETWEEN.sub("", text[label.end() : end], count=1))
        for label, end in zip(labels, ends, strict=True)
    ]


def _name(label: str) -> str:
    """Return the name in a label: "eta" for `eta_t =`."""
    name = re.sub(r"(?i)\s*(=|:|\bis|\bto|\baround)$|[\\{}]", "", label)
    return name.removesuffix("_t")  # as in a schedule

"""What a learner types at a prompt that is not an answer."""

import re

SHOW_AGAIN = ("", "show", "again")
_ASKS_ABOUT = (
    r"(?i)(?:what(?:['’]?s| is| are| does| do)|define|meaning of|how (?:do|can) i (?:type|write))"
    r" (?:the |an? )?(.+?)"
    r"(?: mean| stand for)?(?: here| again)?\W*?"
)
_ABOUT_THE_TASK = r"(?i)\b(?:i|it|this|that|you|answer|next|first|wrong)\b"
_LAST_VALUE = r"\bans\b(?!\s*(?:[=:]|is\b))"


def asked_about(line: str) -> str:
    """The term in "what is rho?" or "rho?", or nothing."""
    match = re.fullmatch(_ASKS_ABOUT, line) or re.fullmatch(r"([^\W\d].*?) *\?", line)
    return match[1] if match else ""


def asks_for_a_meaning(line: str) -> bool:
    """Unlike "what do I do" and "what is the answer", which ask for help."""
    match = re.fullmatch(_ASKS_ABOUT, line)
    return bool(match and not re.search(_ABOUT_THE_TASK, match[1]))


def with_last_value(line: str, value: str | None) -> str:
    """`ans` stands for it, except as the label in "ans = 3"."""
    return re.sub(_LAST_VALUE, f"({value})", line) if value else line


def is_quit(line: str) -> bool:
    return line.casefold() in ("quit", "exit", "q")


def yes_or_no(line: str, default: bool | None) -> bool | None:
    """None if it must be asked again. With no default, so must an empty line."""
    word = line.casefold()
    if word in ("y", "yes"):
        return True
    if word in ("n", "no") or (word == "skip" and default is not None):
        return False
    return None if word else default

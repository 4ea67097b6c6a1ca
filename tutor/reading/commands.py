"""What a learner types at a prompt that is not an answer."""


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

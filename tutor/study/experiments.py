"""From what was typed after `tutor run` to the runs to take, and their loss."""

import re
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path

from msgspec import Struct

from tutor.course.errors import BrokenFile, ContentError
from tutor.course.files import read_bounded
from tutor.course.library import Library
from tutor.course.recurrences import FiledRule, Recurrences, number, numbers
from tutor.course.typed_rule import typed_rule
from tutor.errors import TutorError, alternatives
from tutor.notation.tables import GREEK
from tutor.notation.tree import Node
from tutor.notation.vocabulary import Vocabulary, spelling
from tutor.runs.losses import NAMED, Loss, loss_from, read_formula, variables_of
from tutor.runs.settings import with_defaults
from tutor.study.knobs import Knobs


class Entrant(Struct, frozen=True):
    """One run that is to be taken."""

    name: str
    rule: Recurrences
    settings: dict[str, Node]


def entrants(names: list[str], knobs: Knobs, library: Library) -> list[Entrant]:
    rules = {name: rule(name, library, knobs.numbers_for(name)) for name in names}
    knobs.resolve(rules, library)
    return [
        Entrant(name, rules[name], with_defaults(rules[name], settings))
        for name in names
        for settings in knobs.for_each_run(name, rules[name])
    ]


def rule(text: str, library: Library, knobs: Mapping[str, Decimal]) -> Recurrences:
    """A rule by its name, typed as recurrences, or from a file."""
    name = next((name for name in library.rules if name.casefold() == text.casefold()), None)
    if name:
        found: Recurrences = library.rule(name)
    elif "=" in text:
        found = _typed(text, library, knobs)
    elif Path(text[:250]).is_file():
        found = _from_file(Path(text), library, knobs)
    else:
        remedy = alternatives(text, library.rules, "rules")
        raise TutorError(f'"{text}" is not a rule, a file or recurrences.{remedy}')
    if "step" not in found.quantities:
        raise TutorError(f"{found.title} has no line step_t, so there is no step to take.")
    return found


def _typed(text: str, library: Library, knobs: Mapping[str, Decimal]) -> Recurrences:
    """A typed rule may use any constant that is set, or any rule's at its commonest default."""
    stated = [pair for source in library.rules.values() for pair in source.given.items()]
    defaults = {name: number(value) for name, value in sorted(stated, key=stated.count)}
    known = Vocabulary(defaults, aliases=library.aliases).spellings
    own = {n: v for n, v in knobs.items() if spelling(n) not in known and not n.endswith("_0")}
    return typed_rule(text, dict(sorted((defaults | own).items())), library.aliases)


def _from_file(path: Path, library: Library, knobs: Mapping[str, Decimal]) -> Recurrences:
    from tutor.course.document import Document  # PyYAML, which named rules do without
    from tutor.course.schema import Rule

    source = read_bounded(path)
    if path.suffix.lower() not in (".yaml", ".yml"):
        lines = source.decode("utf-8-sig", errors="replace").splitlines()
        return _typed("\n".join(line.partition("#")[0] for line in lines), library, knobs)
    document = Document(str(path), source)
    try:
        found = FiledRule(path.stem, document.read(Rule))
        found.check()
    except ContentError as error:
        raise BrokenFile([document.problem(error)]) from None
    return found


def loss(text: str, start: str | None, default: Decimal | None) -> Loss:
    """A loss by its name, or typed. Without a start of its own, each variable starts at 1."""
    name = text.strip().casefold().replace(" ", "-").replace("_", "-")
    if name not in NAMED and re.fullmatch(r"[a-z]{4,}(-[a-z]{4,})*", name) and name not in GREEK:
        remedy = alternatives(name, NAMED, "names")
        raise TutorError(f'"{text}" is not a formula or a named loss.{remedy}')
    text, usual_start = NAMED.get(name, (text, None))
    formula = read_formula(text)
    if start or (usual_start and default is None):
        return loss_from(formula, numbers(start or usual_start or ""))
    each = Decimal(1) if default is None else default
    return loss_from(formula, [each] * len(variables_of(formula)))

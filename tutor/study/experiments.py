"""From what was typed after `tutor run` to rules, settings and a loss."""

from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

from tutor.course.errors import BrokenFile, ContentError
from tutor.course.files import read_bounded
from tutor.course.library import Library
from tutor.course.recurrences import FiledRule, Recurrences, number, numbers
from tutor.course.typed_rule import typed_rule
from tutor.errors import TutorError, suggestion
from tutor.notation.errors import Undefined
from tutor.notation.evaluate import Environment, evaluate
from tutor.notation.parser import parse
from tutor.notation.printer import plain
from tutor.notation.tables import CONSTANTS
from tutor.notation.tree import Name, Node, Number, free_names, rewrite
from tutor.notation.vocabulary import Vocabulary, spelling
from tutor.packs.client import Worker
from tutor.packs.jobs import Differentiate
from tutor.reading.short_names import open_vocabulary
from tutor.runs.experiment import Loss, settable


def settings(typed: Mapping[str, str | float]) -> dict[str, Decimal]:
    return {name: number(str(value)) for name, value in typed.items()}


def resolved(
    typed: dict[str, Decimal], rules: list[Recurrences], library: Library
) -> dict[str, Decimal]:
    """The settings under the rules' own names, so that `lr` and `η` both set `eta`."""
    known = list(dict.fromkeys(name for rule in rules for name in settable(rule)))
    spellings = Vocabulary(known, aliases=library.aliases).spellings
    for name in typed:
        if spellings.get(spelling(name)) not in known:
            hint = suggestion(name, known)
            raise TutorError(f'"{name}" is not used here.{hint} You can set {", ".join(known)}.')
    return {spellings[spelling(name)]: value for name, value in typed.items()}


def rule(text: str, library: Library, typed: dict[str, Decimal]) -> Recurrences:
    """A rule by its name, typed as recurrences, or from a file."""
    name = next((name for name in library.rules if name.casefold() == text.casefold()), None)
    if name:
        found: Recurrences = library.rule(name)
    elif "=" in text:
        found = _typed(text, library, typed)
    elif Path(text[:250]).is_file():
        found = _from_file(Path(text), library, typed)
    else:
        remedy = suggestion(text, library.rules) or f" The rules are {', '.join(library.rules)}."
        raise TutorError(f'"{text}" is not a rule, a file or recurrences.{remedy}')
    if "step" not in found.quantities:
        raise TutorError(f"{found.title} has no line step_t, so there is no step to take.")
    return found


def _typed(text: str, library: Library, typed: dict[str, Decimal]) -> Recurrences:
    """A typed rule may use any constant that is set, or any rule's at its commonest default."""
    stated = [pair for source in library.rules.values() for pair in source.given.items()]
    defaults = {name: number(value) for name, value in sorted(stated, key=stated.count)}
    known = Vocabulary(defaults, aliases=library.aliases).spellings
    own = {n: v for n, v in typed.items() if spelling(n) not in known and not n.endswith("_0")}
    return typed_rule(text, dict(sorted((defaults | own).items())), library.aliases)


def _from_file(path: Path, library: Library, typed: dict[str, Decimal]) -> Recurrences:
    from tutor.course.document import Document  # PyYAML, which named rules do without
    from tutor.course.schema import Rule

    source = read_bounded(path)
    if path.suffix.lower() not in (".yaml", ".yml"):
        lines = source.decode("utf-8-sig", errors="replace").splitlines()
        return _typed("\n".join(line.partition("#")[0] for line in lines), library, typed)
    document = Document(str(path), source)
    try:
        found = FiledRule(path.stem, document.read(Rule))
        found.check()
    except ContentError as error:
        raise BrokenFile([document.problem(error)]) from None
    return found


def loss(text: str, start: str | None, default: Decimal, library: Library) -> Loss:
    """The loss, differentiated. Its variables take their starts in alphabetical order."""
    formula = rewrite(parse(text, open_vocabulary(text)), _as_variable)
    variables = sorted({name.name for name in free_names(formula)} - CONSTANTS)
    if not variables:
        raise TutorError("The loss needs a variable, as in 'x^2'.")
    point = numbers(start) if start else [default] * len(variables)
    if len(point) != len(variables):
        raise TutorError(f"--start needs one number for each of {', '.join(variables)}.")
    with suppress(Undefined):  # an overflow is refused here at once, where SymPy would hang
        evaluate(formula, Environment(dict(zip(variables, point, strict=True))))
    with Worker(library) as worker:
        reply = worker.ask(Differentiate(plain(formula), variables))
    if reply.faults:
        raise TutorError(f"The loss cannot be differentiated. {reply.faults[0][0]}")
    slopes = {name: parse(reply.formulas[name], Vocabulary(variables)) for name in variables}
    return Loss(formula, slopes, point)


def _as_variable(node: Node) -> Node | None:
    """`w_1` and `w_2` are two variables."""
    if isinstance(node, Name) and isinstance(node.index, Number):
        return Name(f"{node.name}_{plain(node.index)}")
    return None

"""`calc`: the value of an expression, or a chain checked link by link, in any short names."""

from msgspec import Struct

from tutor.errors import CannotTell, NotationError
from tutor.marking.compare import CLOSE, TOO_FINE, hides_a_term, value_or_none
from tutor.marking.links import Link, chain_of, check_link
from tutor.marking.open_point import open_points, variables
from tutor.marking.reading.vectors import has_vector
from tutor.marking.reading.working import read_working
from tutor.maths.display import as_shown
from tutor.maths.environment import Environment
from tutor.maths.evaluate import at_each_place, worked_out
from tutor.maths.numbers import within
from tutor.maths.parser import parse_chain
from tutor.maths.tree import Chain, Name, Node, rewrite
from tutor.maths.vocabulary import Vocabulary, open_vocabulary
from tutor.maths.words import SMALL_WORDS

HOW_CLOSE = "I cannot tell: the sides are close for some values, and ≈ does not say which you mean."


class Calculation(Struct, frozen=True):
    """The chains that were typed, each of their links checked, and the final value."""

    chains: list[Chain]
    links: list[Link]
    value: Node | None  # of the last side, unless it depends on a name


def calculate(text: str) -> Calculation:
    """Return the text's chains with their links checked, and the value of its last side."""
    return calculate_chains(read_chains(text, open_vocabulary(text, has_vector(text))))


def read_chains(text: str, vocabulary: Vocabulary) -> list[Chain]:
    """Return one chain for each line of the text. Raise NotationError if a line is unreadable.

    If there are no lines, or one has a denial or words that matter, the whole text is parsed as one
    chain, which usually raises an error that names the unknown word.
    """
    chains = []
    for line in read_working(text, vocabulary):
        if isinstance(line, NotationError):
            raise line
        said = {word.lower() for word in (*line.after, *(line.before if line.lead != ":" else ()))}
        if line.is_denied or said - SMALL_WORDS - {"'"}:
            return [parse_chain(text, vocabulary)]  # which says what it does not know
        chains.append(line.chain)
    return chains or [parse_chain(text, vocabulary)]


def calculate_chains(typed: list[Chain]) -> Calculation:
    """Return the chains with their links checked at seeded points, and the last side's value.

    The value is None if that side has variables. Raise NotationError if a link may hold only by
    rounding, and CannotTell if a false `≈` is close for some values.
    """
    typed = _with_assignments_made(typed)
    points = open_points([side for chain in typed for side in chain.sides])
    chains, links = [], []
    for chain in typed:
        checked = [check_link(*link, points) for link in chain.links()]
        chains.append(as_shown(chain_of(chain.sides[0], checked), points[0]))
        links += checked
    for link in links:
        if link.failure and link.relation == "≈" and _is_close_somewhere(link, points):
            raise CannotTell(HOW_CLOSE)
        if not link.failure and _may_hold_only_by_rounding(link, points):
            raise NotationError(TOO_FINE)
    last = typed[-1].sides[-1]
    points[0].expanded(last)  # which refuses shapes that do not fit
    return Calculation(chains, links, None if variables([last]) else worked_out(last, points[0]))


def _with_assignments_made(typed: list[Chain]) -> list[Chain]:
    """Return the chains with each assignment put into the later ones: `lr = 0.1; 2*lr` is 2·0.1.

    An assignment gives a name a value that has no variables, and is not the last chain.
    """
    values: dict[Node, Node] = {}
    chains = []
    for chain in typed:
        name = chain.sides[0]
        sides = tuple(rewrite(side, values.get) for side in chain.sides)
        is_named = isinstance(name, Name) and chain.relations[:1] == ("=",) and variables([name])
        if is_named and chain is not typed[-1] and not variables(sides[1:]):
            values[name] = sides[1]
            if sides[2:]:
                chains.append(Chain(sides[1:], chain.relations[1:]))
        else:
            chains.append(Chain(sides, chain.relations))
    return chains


def _may_hold_only_by_rounding(link: Link, points: list[Environment]) -> bool:
    """Say whether the sides look equal, but one of them adds a term that is too small to see."""
    sides = link.chain.sides
    is_between_numbers = link.relation in "≤≥" and not variables(sides)
    if link.relation != "=" and not is_between_numbers:
        return False
    for point in at_each_place(points[:1], *sides):
        a, b = (value_or_none(side, point) for side in sides)
        look_equal = link.relation == "=" or (a is not None and b is not None and within(a, b))
        if look_equal and any(hides_a_term(side, point) for side in sides):
            return True
    return False


def _is_close_somewhere(link: Link, points: list[Environment]) -> bool:
    """Say whether the link's sides have variables, and are within 1% but unequal at some point."""
    sides = link.chain.sides
    for point in at_each_place(points, *sides) if variables(sides) else ():
        a, b = (value_or_none(side, point) for side in sides)
        hides = any(hides_a_term(side, point) for side in sides)
        if a and b and within(a, b, CLOSE) and (hides or not within(a, b)):
            return True
    return False

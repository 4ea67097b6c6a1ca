"""Trying the links of one statement of a proof, under each reading that it may have."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tutor.errors import NotationError, OverBudget
from tutor.marking.links import Failure
from tutor.marking.proofs.testing import Tester, earliest_meant, with_letter
from tutor.marking.reading.chains import Helper, a_step_back, expanded
from tutor.marking.reading.proofs import (
    Statement,
)
from tutor.maths.tree import Chain, Name, T, at_step


class Tried(Struct, frozen=True):
    """A link as it was typed, and as it is tested: with t for its step, and no helper names."""

    typed: Chain
    link: Chain
    letter: str
    failure: Failure | NotationError | None = None
    is_a_special_case: bool = False  # true only under the line's conditions


def tried_links(
    statement: Statement, helpers: dict[str, Helper], tester: Tester, first_step: int
) -> list[Tried]:
    """Return the statement's links, each tested, under the reading with the fewest failures.

    The reading as typed wins a tie.
    """
    attempts = []
    for chain in _readings(statement, tester):
        links = list(_tried(chain, statement, helpers, tester, first_step))
        if not any(each.failure for each in links):
            return links
        attempts.append(links)
    return min(attempts, key=lambda links: sum(bool(each.failure) for each in links))


def in_t(chain: Chain, helpers: dict[str, Helper], tester: Tester) -> tuple[Chain, str]:
    """Return (the chain with its steps counted by t, the letter that the learner used for them).

    Helpers' names are expanded, and a sequence with no subscript is put at step t.
    """
    sequences = tester.namespace.sequences
    sides = tuple(at_step(expanded(side, helpers), sequences, T) for side in chain.sides)
    chain = Chain(sides, chain.relations)
    letter = tester.step_letter(chain)
    if letter == "t":
        return chain, letter
    if letter != "T":
        chain = with_letter(chain, "t", Name("T"))  # a t beside it is the last step of all
    return with_letter(chain, letter, T), letter


def _readings(statement: Statement, tester: Tester) -> list[Chain]:
    """Return the chains that a statement may mean, beginning with the one that was typed."""
    typed, vocabulary = statement.read.chain, tester.namespace.vocabulary
    first, *rest = typed.sides
    readings = [typed, statement.read.greedy]
    if isinstance(first, Name) and first.index is None and first.name in tester.state:
        # As in code, where G = G + g^2 is an assignment.
        sides = (first, *(a_step_back(side, vocabulary) for side in rest))
        readings.append(Chain(sides, typed.relations))
    return list(dict.fromkeys(readings))


def _tried(
    typed: Chain, statement: Statement, helpers: dict[str, Helper], tester: Tester, first_step: int
) -> Iterator[Tried]:
    """Yield each link of the chain, with its failure if it is false or cannot be evaluated.

    A link that fails is tried again under the statement's conditions.
    """
    chain, letter = in_t(typed, helpers, tester)
    first_step = max(first_step, earliest_meant(chain))
    if statement.read.has_dots:
        first_step = max([first_step, *tester.steps(*chain.sides).numbered])
    for shown, link in zip(typed.pairs(), chain.pairs(), strict=True):
        tried = Tried(shown, link, letter, failure_of(link, tester, first_step))
        if tried.failure and statement.conditions:
            tried = _under_conditions(tried, statement.conditions, helpers, tester)
        yield tried


def failure_of(
    link: Chain, tester: Tester, first_step: int, conditions: tuple[Chain, ...] = ()
) -> Failure | NotationError | None:
    """Return why the link is false or cannot be evaluated, or None if it is true."""
    try:
        return tester.check(link, first_step, conditions).failure
    except OverBudget:
        raise
    except NotationError as error:
        return error


def _under_conditions(
    tried: Tried, conditions: tuple[Chain, ...], helpers: dict[str, Helper], tester: Tester
) -> Tried:
    """Return a false link tried again under its line's conditions, such as t = 1 or t ≥ 2.

    If it is true under the bounds, it is marked a special case. If it is true with the 1 of t = 1
    put in, that instance replaces it. Otherwise `tried` is returned unchanged.
    """
    bounds = tuple(each for each in conditions if "=" not in each.relations)
    if tried.letter != "t":
        bounds = tuple(with_letter(each, tried.letter, T) for each in bounds)
    if bounds and not failure_of(tried.link, tester, 1, bounds):
        return replace(tried, failure=None, is_a_special_case=True)
    for condition in conditions:
        match condition:
            case Chain((Name(letter), value), ("=",)):
                sides = tuple(expanded(side, helpers) for side in tried.typed.sides)
                instance = with_letter(Chain(sides, tried.typed.relations), letter, value)
                link, own_letter = in_t(instance, {}, tester)
                if not failure_of(link, tester, 1):
                    return Tried(tried.typed, link, own_letter)
    return tried

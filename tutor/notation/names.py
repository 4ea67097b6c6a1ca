"""The part of the grammar that reads names, with their runs and subscripts."""

from tutor.errors import suggestion
from tutor.notation import tables
from tutor.notation.errors import NotationError
from tutor.notation.grammar import Grammar
from tutor.notation.tokens import Token, closing
from tutor.notation.tree import PREVIOUS, Add, Call, Name, Node, T, difference, names

STEP_LETTERS = frozenset("tkijnNT") | {"tau"}
STEP_WORDS = {"new": T, "old": PREVIOUS, "prev": PREVIOUS}


def is_name(parser: Grammar) -> bool:
    word = parser.peek().text
    return bool(
        len(word) == 1
        or word in tables.GREEK
        or parser.vocabulary.match_run(parser.tokens, parser.place)
        or parser.vocabulary.match(parser.tokens, parser.place)
        or parser.vocabulary.split(word)
    )


def read_bare_name(parser: Grammar) -> str:
    token = parser.peek()
    if token.kind != "word" or not is_name(parser):
        raise unknown_name(parser, token) if token.kind == "word" else parser.unexpected()
    if found := parser.vocabulary.match(parser.tokens, parser.place):
        name, parser.place = found
        return name
    if len(pieces := parser.vocabulary.split(token.text) or []) > 1:
        parser.split_token(pieces)
        return read_bare_name(parser)
    parser.unknown.append(parser.take())
    return token.text


def read_name(parser: Grammar) -> Node:
    run = None
    if prefix := parser.vocabulary.match_run(parser.tokens, parser.place):
        run, parser.place = prefix
    if found := parser.vocabulary.match(parser.tokens, parser.place):
        name, parser.place = found
    elif len(pieces := parser.vocabulary.split(parser.peek().text) or []) > 1:
        parser.split_token(pieces)
        return parser.atom()
    else:
        name = read_bare_name(parser)
    if name not in parser.vocabulary.sequences:
        if parser.peek().text == "_":
            if parser.unknown and parser.unknown[-1].text == name:
                raise unknown_name(parser, parser.unknown[-1])
            raise parser.error(f'"{name}" takes no subscript here.')
        return Name(name, None, run)
    run = run or _run_subscript(parser)
    index = _subscript(parser)
    run = run or _run_subscript(parser)
    if index == Name("inf"):
        return Call("limit", (Name(name, T, run),))
    return Name(name, index, run)


def _run_subscript(parser: Grammar) -> str | None:
    """The run in `G_B`, `G_{B}` or `G[B]`."""
    if not parser.vocabulary.runs:
        return None
    texts = [parser.peek(ahead).text.casefold() for ahead in range(4)]
    for run in parser.vocabulary.runs:
        for form in (["_", run], ["_", "{", run, "}"], ["[", run, "]"]):
            if texts[: len(form)] == form:
                parser.place += len(form)
                return parser.vocabulary.runs[run]
    return None


def _subscript(parser: Grammar) -> Node | None:
    token = parser.peek()
    lowered = parser.accept("_")
    if parser.peek().text in tables.BRACKETS and (lowered or _is_step_in_brackets(parser)):
        return _bracketed_subscript(parser)
    if lowered and parser.peek().text in STEP_WORDS:
        return STEP_WORDS[parser.take().text]
    written_on = not token.spaced and (token.text.isdigit() or token.text in {*STEP_LETTERS, "inf"})
    if not lowered and not written_on:
        return None
    index = parser.script()
    if parser.greedy_subscripts and parser.peek().text in ("+", "-") and not parser.peek().spaced:
        if parser.take().text == "+":
            return Add((index, parser.script()))
        return difference(index, parser.script())
    return index


def _is_step_in_brackets(parser: Grammar) -> bool:
    """True of `g[…]` and `g(t-1)`, and not of the product `g(1-rho)`."""
    inside = parser.tokens[parser.place + 1 : closing(parser.tokens, parser.place)]
    is_step = all(t.text.isdigit() or t.text in {*STEP_LETTERS, *"+-,"} for t in inside)
    return parser.peek().text == "[" or (parser.peek().text == "(" and is_step)


def _bracketed_subscript(parser: Grammar) -> Node:
    opening = parser.take()
    if parser.peek().text in STEP_WORDS:
        index = STEP_WORDS[parser.take().text]
    else:
        # Every coordinate runs alone, so its index, i, adds nothing.
        if parser.accept_all("i", ","):
            _note_coordinate(parser, "i")
        index = parser.expression()
        for letter in "ij":
            if parser.accept_all(",", letter):
                _note_coordinate(parser, letter)
    parser.close(opening)
    parser.accept_all("[", "i", "]")
    if any(name.name in parser.vocabulary.sequences for name in names(index)):
        raise NotationError("A subscript counts steps, as in g_1 or g_{t-1}.", opening.at)
    return index


def _note_coordinate(parser: Grammar, letter: str) -> None:
    if parser.coordinate not in ("", letter):
        raise NotationError(
            "I read one coordinate at a time. Use one letter.", parser.previous().at
        )
    parser.coordinate = letter


def unknown_name(parser: Grammar, token: Token) -> NotationError:
    word = token.text
    after = next((t for t in parser.tokens if t.at > token.at), token)
    if after.text == "(" and len(word) > 1:
        hint = suggestion(word, tables.FUNCTIONS) or " I know sqrt, abs, exp, ln, min and max."
        return NotationError(f'I do not know the function "{word[:40]}".{hint}', token.at)
    hint = suggestion(word, parser.vocabulary.scalars | parser.vocabulary.sequences)
    if not hint and parser.vocabulary.for_author:
        hint = ' Add it to "given", "symbols" or "let", or put * between two names.'
    hint = hint or " Type a number or a formula, with no other words."
    return NotationError(f'I do not know "{word[:40]}" here.{hint}', token.at)

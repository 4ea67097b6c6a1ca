"""Cutting typed text into lines, and a line into tokens, with phrases made into symbols."""

import re
from itertools import pairwise

from msgspec.structs import replace

from tutor.maths import spellings, words
from tutor.maths.tokens import Token, closing, tokenize

OPERATOR_PHRASES = {("divided", "by"): "/", ("multiplied", "by"): "*"}
DENIED = {"<": "≥", ">": "≤"}

_COMMENT = re.compile(r"#.*|//\s*[A-Za-z]{2}.*")
_DASH = re.compile(r"(?:--+(?!>)|—)(?![\d.])|//(?=\s*[A-Za-z])|\bw/o?(?= )")
_BULLET = re.compile(r"^\s*(?:[*•]+\s|[->]+\s+(?=[^\d\s.][^=]*=))")
_LINE_BREAK = re.compile(r"\n|(?<!\\);|\\\\")
_VECTOR = re.compile(r"\[(?:[^][=]|\[[^][=]*\])*\]")
_RUNS_ON = re.compile(r"[+=*/]\s*$")


def lines_of(text: str) -> list[tuple[int, str]]:
    """Return (offset, line) for each line. A semicolon ends a line too, unless it is in a comment.

    A line that breaks at an operator, or inside a matrix, is joined to the next.
    """
    code = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    masked = _VECTOR.sub(lambda vector: "v" * len(vector[0]), code)
    lines: list[tuple[int, str]] = []
    at = 0
    for match in [*_LINE_BREAK.finditer(masked), None]:
        end = match.start() if match else len(text)
        start = lines[-1][0] if lines else 0
        above = code[start : start + len(lines[-1][1])] if lines else ""
        if lines and (_RUNS_ON.search(above) or re.match(r"[\s&]*\+[^=]*$", code[at:end])):
            lines[-1] = start, above.ljust(at - start) + text[at:end]
        else:
            lines.append((at, text[at:end]))
        at = match.end() if match else at
    return lines


def comment_of(line: str) -> str:
    """Return the line with all but the words of its comment blanked out, or "" if it has none."""
    comment = _COMMENT.search(line)
    return line[comment.start() :].lstrip("#/").rjust(len(line)) if comment else ""


def line_tokens(line: str) -> list[Token]:
    """Return the line's tokens, with phrases such as "is at most" made into symbols.

    A comment, a bullet and the notes of underbraces are dropped. A long dash becomes a comma, and
    `G += x` is written out.
    """
    # Each replacement keeps its length, so that a token's place is its place in the line.
    line = _COMMENT.sub("", line)
    line = _DASH.sub(lambda dash: ",".ljust(len(dash[0])), line)
    line = _BULLET.sub(lambda bullet: " " * len(bullet[0]), line)
    tokens: list[Token] = []
    for token in map(words.as_symbol, tokenize(line, lenient=True)):
        is_in_brackets = line[: token.at].count("(") > line[: token.at].count(")")
        is_in_brackets |= line[token.at + len(token.text) :].startswith("(")  # as in 0.(3)
        is_in_brackets |= line[: token.at].count("[") > line[: token.at].count("]")
        if token.kind == "number" and token.text.endswith(".") and not is_in_brackets:
            tokens += [replace(token, text=token.text[:-1]), Token("symbol", ".", token.at)]
        elif token.text == "sum" and line[token.at] in "Σ∑\\":
            tokens.append(replace(token, word="Σ"))
        else:
            tokens.append(token)
    return _with_worded_relations(_with_increments_written_out(_without_underbraces(tokens)))


def is_relation(token: Token) -> bool:
    """Say whether the token relates two sides. An arrow does so only if it means "tends to"."""
    return token.text in spellings.RELATIONS and (token.text != "→" or token.word == "limit")


def _with_worded_relations(tokens: list[Token]) -> list[Token]:
    """Return the tokens with each phrase such as "is no more than" as one relation."""
    kept: list[Token] = []
    for place, token in enumerate(tokens):
        pair = (kept[-1].text.lower(), token.text) if kept else ("", "")
        is_before_a_value = any(
            each.kind == "number" or each.text in (*spellings.GREEK, "(")
            for each in tokens[place + 1 : place + 2]
        )
        if relation := words.RELATION_PHRASES.get(pair):
            token = replace(kept.pop(), kind="symbol", text=relation, word=" ".join(pair))
        elif pair in OPERATOR_PHRASES and is_before_a_value and _ends_in_a_value(kept[:-1]):
            token = replace(kept.pop(), kind="symbol", text=OPERATOR_PHRASES[pair])
        elif token.text == "of" and is_before_a_value and _ends_in_a_share(kept):
            token = replace(token, kind="symbol", text="*")
        elif pair == ("root", "of") and _is_one_value(tokens[place + 1 :]):
            token = replace(kept.pop(), kind="symbol", text="√")
            if kept and kept[-1].text == "square":
                kept.pop()
        elif token.text in words.BOUNDS and is_before_a_value:
            token = replace(token, kind="symbol", text=words.BOUNDS[token.text], word=token.text)
        if token.word and token.text in DENIED and kept and kept[-1].text in ("no", "not", "never"):
            token = replace(kept.pop(), kind="symbol", text=DENIED[token.text], word=token.word)
        elif token.word and token.text == "=" and _ends_in_a_bound_and_or(kept):
            token = replace(kept[-2], text={"<": "≤", ">": "≥"}[kept[-2].text])
            del kept[-2:]
        if kept and kept[-1].text == "=" and is_relation(token):
            token = replace(token, word=kept.pop().word)
        kept.append(token)
    return kept


def _ends_in_a_value(tokens: list[Token]) -> bool:
    """Say whether the last token is a number, a letter's name or a closing bracket."""
    return any(
        each.kind == "number" or each.text in spellings.GREEK or re.fullmatch(r"[b-z)]", each.text)
        for each in tokens[-1:]
    )


def _ends_in_a_share(tokens: list[Token]) -> bool:
    """Say whether the tokens end in such as 10%, 0.2 or 1/4, which "of" then multiplies."""
    written = " ".join(token.text for token in tokens[-3:])
    return bool(re.search(r"(?:^| )(?:[\d.]+ %|0?\.\d+|\d+ / \d+)$", written))


def _is_one_value(tokens: list[Token]) -> bool:
    """Say whether a root of what comes next has one meaning: it is a bracket, or a lone number."""
    if not tokens or tokens[0].kind != "number":
        return bool(tokens) and tokens[0].text == "("
    return all(is_relation(each) or each.text in ",.;" for each in tokens[1:2])


def _ends_in_a_bound_and_or(tokens: list[Token]) -> bool:
    """Say whether the last two tokens are `<` or `>` and then "or", as in "less than or"."""
    return len(tokens) > 1 and tokens[-2].text in DENIED and tokens[-1].text == "or"


def _with_increments_written_out(tokens: list[Token]) -> list[Token]:
    """Return `G += x` as `G = G + (x)`, and any other tokens as they are."""
    for place, (sign, equals) in enumerate(pairwise(tokens)):
        if 0 < place < 4 and sign.text in "+-*/" and equals.text == "=" and not equals.spaced:
            name, rest = tokens[:place], tokens[place + 2 :]
            opening, closing = (Token("symbol", bracket, equals.at) for bracket in "()")
            return [*name, equals, *name, replace(sign, spaced=False), opening, *rest, closing]
    return tokens


def _without_underbraces(tokens: list[Token]) -> list[Token]:
    """Return the tokens with each LaTeX underbrace replaced by what is above it."""
    for place, token in reversed(list(enumerate(tokens[:-1]))):
        if token.text in ("underbrace", "overbrace"):
            end = closing(tokens, place + 1) + 1
            has_note = end + 1 < len(tokens) and tokens[end].text in ("_", "^")
            after = closing(tokens, end + 1) + 1 if has_note else end
            tokens = tokens[:place] + tokens[place + 1 : end] + tokens[after:]
    return tokens

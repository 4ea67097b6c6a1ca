"""Split text into tokens, in which Unicode, LaTeX and Python spellings become the same symbols."""

import re
import unicodedata
from decimal import Decimal, InvalidOperation

from msgspec import Struct

from tutor.errors import NotationError, PastLimit
from tutor.maths import spellings
from tutor.maths.spellings import BRACKETS

MAX_LENGTH = 4_000

_LONG_SYMBOLS = sorted((s for s in spellings.SYMBOLS if len(s) > 1 and s[0] != "\\"), key=len)
_PIECE = re.compile(
    r"(?s)(?P<space>[^\S\n]+|\\ |\\(?:begin|end)\{[a-z*]+\})"
    r"|(?P<module>(?:np|numpy|math|sympy|sp|torch|linalg)\.(?=\w))"
    r"|(?P<number>(?:[1-9][0-9]{0,2}(?:(?:[_ ]|\\,)[0-9]{3}(?![0-9]))+|[0-9]+)"
    r"(?:\.(?:(?:[0-9]{3}(?: |\\,))+[0-9]{1,3}(?![0-9.])|(?![.A-DF-Za-df-z])[0-9]*))?|\.[0-9]+)"
    r"|(?P<left_bar>\\left\s*(?:\||\\l?vert)|\\lvert)"
    r"|(?P<right_bar>\\right\s*(?:\||\\r?vert)|\\rvert)"
    r"|(?P<word>float(?:32|64)|per cent|[A-Za-zÀ-ÖØ-öø-ÿ]+)"
    rf"|\\[A-Za-z]+|\\.|{'|'.join(map(re.escape, reversed(_LONG_SYMBOLS)))}|."
)
_COMMA_GROUPS = re.compile(r"(?:(?:,|\{,\})[0-9]+)+(?:\.[0-9]+)?")
_EXPONENT = re.compile(r"(?:[eE][-+]?| e[-+]| E-)[0-9]+(?!\.?[0-9])")
_BOLD = re.compile(r"(?<!\S)\*\*(?=[^\s*])([^*]+)\*\*(?![\w(])")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# One character replaces one, so that an error can still point at its place in the text.
_AS_ASCII = (
    _FULL_WIDTH
    | str.maketrans("ˆ〖〗", "^()")
    | dict.fromkeys(map(ord, spellings.DASHES), ord("-"))
    | dict.fromkeys(map(ord, spellings.SPACES), ord(" "))
)
_INVISIBLE = "\xad\u200b\u200c\u200d\u2060\ufeff"
_BROKEN_NUMBER = re.compile(rf"(?<![0-9.])[0-9.]+(?:[{_INVISIBLE}]+[0-9.]+)+")
_SCRIPTS = {"<super>": "^", "<sub>": "_"}


class Token(Struct, frozen=True):
    """One number, word or symbol of a text, in its standard spelling."""

    kind: str  # "number", "word", "symbol", "junk" or "end"
    text: str
    at: int  # its offset in the text
    spaced: bool = False  # whether a space comes before it
    word: str = ""  # the word that was typed for a symbol, such as "times"
    is_entrywise: bool = False  # it was typed as ** or ⊙


def tokenize(text: str, lenient: bool = False) -> list[Token]:
    """Return the text's tokens, or raise NotationError at a piece that cannot be read.

    If `lenient`, that piece becomes a token of the kind "junk", but a text that is too long still
    raises PastLimit. No "end" token is added.
    """
    check_length(text)
    plain = _BROKEN_NUMBER.sub(_in_one_piece, text.translate(_AS_ASCII))
    lexer = _Lexer(_BOLD.sub(r"  \1  ", plain))
    while lexer.at < len(text):
        start = lexer.at
        try:
            lexer.read_piece()
        except NotationError:
            if not lenient:
                raise
            lexer.emit("junk", text[start : lexer.at], start)
    return _subscripts_first(lexer.tokens)


def _in_one_piece(number: re.Match[str]) -> str:
    """Return a number with the invisible characters inside it moved to its front."""
    return "".join(sorted(number[0], key=lambda character: character not in _INVISIBLE))


def check_length(text: str) -> None:
    """Raise PastLimit if the text is longer than `MAX_LENGTH` characters."""
    if len(text) > MAX_LENGTH:
        raise PastLimit(f"That is longer than the limit of {MAX_LENGTH:,} characters.")


def closing(tokens: list[Token], start: int) -> int:
    """Return the index of the bracket that closes the one at `start`; len(tokens) if none does.

    If the token at `start` opens no bracket, return `start`.
    """
    depth = 0
    for place in range(start, len(tokens)):
        text = tokens[place].text
        if text in spellings.BRACKETS:
            depth += 1
        elif text in spellings.BRACKETS.values():
            depth -= 1
        if depth <= 0:
            return place
    return len(tokens)


def top_level(tokens: list[Token]) -> list[int]:
    """Return the indices of the tokens that no bracket encloses.

    Of an outermost pair of brackets, the opening one is included and the closing one is not.
    """
    places, place = [], 0
    while place < len(tokens):
        places.append(place)
        place = closing(tokens, place) + 1
    return places


class _Lexer:
    """Reads a text from offset `at` onwards, and collects its `tokens`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.tokens: list[Token] = []
        self.spaced = False
        self.opened_by: list[str] = []  # for each open bracket, what stands before it
        self.wrapper_next = False  # the next brace belongs to a command such as \text
        self.hat_next = False  # the next word wears a hat

    def read_piece(self) -> None:
        """Read the next number, word, space or symbol, and add any tokens that it makes."""
        start = self.at
        match = _PIECE.match(self.text, self.at)
        assert match
        piece, self.at = match.group(), match.end()
        match match.lastgroup:
            case "number":
                self.emit("number", self.number(re.sub("[^0-9.]", "", piece), start), start)
            case "left_bar":  # unlike a plain bar, it says which side it is
                self.emit("word", "abs", start)
                self.symbol("(", start)
            case "right_bar":
                self.symbol(")", start)
            case "space":
                self.spaced = True
            case "module":
                pass
            case "word":
                # "float64" is "float", and "per cent" is "percent".
                self.word(piece.rstrip("2346").replace(" ", ""), start)
            case _:
                self.other(piece, start)

    def other(self, piece: str, at: int) -> None:
        """Add any tokens for a piece that is a symbol, a Greek letter or a LaTeX command."""
        bare = piece.removeprefix("\\")
        if piece in spellings.LAYOUT:
            self.spaced |= piece not in (r"\left", r"\right")
        elif piece in spellings.WRAPPERS:
            self.wrapper_next = self.text[self.at :].lstrip().startswith("{")
            self.hat_next |= piece in spellings.HATS
        elif piece == "\n":
            self.emit("symbol", ";", at)
        elif piece in spellings.ENTRYWISE:
            self.emit("symbol", spellings.SYMBOLS[piece], at, is_entrywise=True)
        elif piece in spellings.ROUNDING_OPENS:
            self.emit("word", spellings.ROUNDING_OPENS[piece], at)
            self.symbol("(", at)
        elif piece in spellings.ROUNDING_CLOSES:
            if self.opened_by[-1:] != [spellings.ROUNDING_CLOSES[piece]]:
                raise NotationError("Write ⌈x⌉ to round up, or ⌊x⌋ to round down.", at)
            self.symbol(")", at)
        elif piece in spellings.SYMBOLS:
            self.symbol(spellings.SYMBOLS[piece], at)
        elif bare in spellings.WORDS:
            self.word(bare, at)
        elif bare != piece and bare.isalpha():
            self.spaced |= self.previous_kind() == "word"
            self.word(bare, at)
        else:
            self.unusual(piece, at)

    def emit(
        self, kind: str, text: str, at: int, word: str = "", is_entrywise: bool = False
    ) -> None:
        """Add one token, noting whether a space came before it."""
        self.tokens.append(Token(kind, text, at, self.spaced, word, is_entrywise))
        self.spaced = False

    def previous_kind(self) -> str:
        """Return the kind of the last token, or "" if there is none yet."""
        return self.tokens[-1].kind if self.tokens else ""

    def word(self, word: str, at: int) -> None:
        """Add a word's token in its standard spelling. A word such as "plus" becomes a symbol."""
        if word.lower() in spellings.OPERATOR_WORDS:
            self.emit("symbol", spellings.OPERATOR_WORDS[word.lower()], at, word)
            return
        self.emit("word", spellings.WORDS.get(word, word), at)
        if self.hat_next:
            self.hat_next = False
            self.emit("word", "hat", at)

    def symbol(self, symbol: str, at: int) -> None:
        """Add a symbol's token and track open brackets. A LaTeX wrapper's braces are dropped."""
        if symbol == "{" and self.wrapper_next:
            self.wrapper_next = False
            self.opened_by.append("wrapper")
            return
        if symbol in spellings.BRACKETS:
            before = self.tokens[-1].text if self.tokens else ""
            before = spellings.FUNCTIONS.get(before.lower(), before)
            self.opened_by.append("list" if symbol == "[" else before)
        elif symbol in spellings.BRACKETS.values() and self.opened_by:
            opened_by = self.opened_by.pop()
            if opened_by == "wrapper" and symbol == "}":
                return
        self.emit("symbol", symbol, at)

    def unusual(self, piece: str, at: int) -> None:
        """Add the tokens for a raised, lowered, styled or foreign character.

        A zero-width one is skipped. Raise NotationError if it has no meaning here.
        """
        if unicodedata.category(piece[0]) == "Cf":  # zero-width, from copying and pasting
            return
        plain = self.plain_form(piece, at)
        if plain == piece and piece.isalpha():
            self.emit("word", piece, at)
            return
        if plain == piece or plain.isdigit():
            shown = f'"{piece}"' if piece.isprintable() else "this control character"
            raise NotationError(f"I do not know what {shown} means here.", at)
        try:
            for token in tokenize(plain):
                self.emit(token.kind, token.text, at)
        except NotationError as error:
            raise NotationError(str(error), at) from None

    def plain_form(self, piece: str, at: int) -> str:
        """Return an unusual character as it would be typed: "^{2}" for ².

        Raised or lowered characters that follow it are taken too, as one script.
        """
        form = _unicode_style(piece)
        while (
            form in _SCRIPTS
            and self.at < len(self.text)
            and _unicode_style(self.text[self.at]) == form
        ):
            self.at += 1
        plain = unicodedata.normalize("NFKC", self.text[at : self.at])
        if form in _SCRIPTS:
            return _SCRIPTS[form] + "{" + plain + "}"
        if form == "<fraction>" and self.previous_kind() == "word" and not self.spaced:
            return "_{" + plain + "}"  # t½
        if form == "<fraction>":
            return r"\frac{" + plain.replace("⁄", "}{") + "}"
        return "_hat" if piece == "\N{COMBINING CIRCUMFLEX ACCENT}" else plain

    def number(self, digits: str, at: int) -> str:
        """Read any comma groups and exponent after `digits`, and return the number's text.

        A comma that separates items, as in `max(1,5)`, is not read. Raise NotationError if a comma
        is ambiguous, and PastLimit if the number is beyond 1e±9999.
        """
        groups = _COMMA_GROUPS.match(self.text, self.at)
        if groups and digits.isdigit() and not self.commas_separate(digits):
            digits = _with_commas(digits, groups.group().replace("{,}", ","), self.at)
            self.at = groups.end()
        if exponent := _EXPONENT.match(self.text, self.at):
            digits += exponent.group().strip()
            self.at = exponent.end()
        try:
            in_range = abs(Decimal(digits).adjusted()) < 10_000
        except InvalidOperation:
            in_range = False
        if not in_range:
            raise PastLimit("This number is past the limits of 1e-9999 and 1e9999.", at)
        return digits

    def commas_separate(self, digits: str) -> bool:
        """Say whether a comma after these digits separates items, as in `max(1,5)`."""
        match self.opened_by[-1:]:
            case ["log"]:
                return digits != "0"  # log(0,5) has no other meaning than log(0.5)
            case [before]:
                return before in spellings.TAKES_SEVERAL or before in (",", "_", "list")
        return False


def _unicode_style(character: str) -> str:
    """Return the first field of a character's Unicode decomposition, or "" if it has none.

    For a styled character that is a tag, such as "<super>" for ².
    """
    return unicodedata.decomposition(character[0]).partition(" ")[0]


def _with_commas(head: str, tail: str, at: int) -> str:
    """Return a number with its commas resolved: "0.5" for 0,5 and "10000" for 10,000.

    `head` is the digits before the first comma. Raise NotationError if it is unclear, as 1,895 is.
    """
    groups = tail.partition(".")[0].split(",")[1:]
    thousands = head != "0" and all(len(group) == 3 for group in groups)
    if thousands and (len(groups) > 1 or "." in tail or groups == ["000"]):
        return head + tail.replace(",", "")
    if thousands:
        raise NotationError(f"Is that {head}.{groups[0]} or {head}{groups[0]}? Type one.", at)
    if len(groups) > 1 or "." in tail:
        raise NotationError("To separate answers, put a space after the comma.", at)
    return f"{head}.{groups[0]}"


def _subscripts_first(tokens: list[Token]) -> list[Token]:
    """Reorder `g^2_t` as `g_t^2` in place, and return the list: on paper scripts have no order.

    An exponent that is a word other than t or n keeps the subscript, as in `rho^k_1`.
    """
    for place in range(1, len(tokens) - 3):
        raised = tokens[place].text == "^" and tokens[place - 1].kind == "word"
        if raised and (tokens[place + 1].kind != "word" or tokens[place + 1].text in ("t", "n")):
            middle = closing(tokens, place + 1) + 1
            if middle + 1 < len(tokens) and tokens[middle].text == "_":
                end = closing(tokens, middle + 1) + 1
                tokens[place:end] = tokens[middle:end] + tokens[place:middle]
    return tokens


class Cursor:
    """A place in a list of tokens, which ends in a token of the kind "end"."""

    def __init__(self, tokens: list[Token]) -> None:
        end = tokens[-1].at + len(tokens[-1].text) if tokens else 0
        self.tokens = [*tokens, Token("end", "", end)]
        self.place = 0

    def peek(self, ahead: int = 0) -> Token:
        """Return the token `ahead` places after the next one, or the end token, without moving."""
        try:
            return self.tokens[self.place + ahead]
        except IndexError:
            return self.tokens[-1]

    def previous(self) -> Token:
        """Return the token that was taken last."""
        return self.tokens[self.place - 1]

    def take(self) -> Token:
        """Return the next token and move past it, unless it is the end."""
        token = self.peek()
        if token.kind != "end":
            self.place += 1
        return token

    def accept(self, *texts: str) -> Token | None:
        """Take and return the next token if it is one of `texts`, and otherwise return None."""
        return self.take() if self.peek().text in texts else None

    def accept_all(self, *texts: str) -> bool:
        """Take these tokens if they all come next, in this order, and say whether they did."""
        if any(self.peek(ahead).text != text for ahead, text in enumerate(texts)):
            return False
        self.place += len(texts)
        return True

    def expect(self, *texts: str, problem: str) -> Token:
        """Take and return the next token if it is one of `texts`; else raise `problem`."""
        if self.peek().text not in texts:
            raise self.error(problem)
        return self.take()

    def close(self, opening: Token) -> None:
        """Take the bracket or bar that closes `opening`, or else raise NotationError."""
        if self.accept(BRACKETS.get(opening.text, opening.text)):
            return
        if self.peek().kind == "end":
            raise NotationError("This bracket is never closed.", opening.at)
        raise self.unexpected()

    def split_token(self, pieces: list[str]) -> None:
        """Replace the next token with one token for each piece of its text."""
        token = self.peek()
        self.tokens[self.place : self.place + 1] = [
            Token(token.kind, piece, token.at + len("".join(pieces[:n])), token.spaced and n == 0)
            for n, piece in enumerate(pieces)
        ]

    def error(self, message: str) -> NotationError:
        """Return a NotationError with this message, which points at the next token."""
        return NotationError(message, self.peek().at)

    def unexpected(self) -> NotationError:
        """Return the error which says that the next token, or the end, does not belong here."""
        token = self.peek()
        if token.kind == "end":
            return self.error("A number or a name is missing here.")
        if token.text in BRACKETS.values():
            return self.error("This bracket does not close anything that is complete.")
        return self.error(f'I did not expect "{token.word or token.text}" here.')

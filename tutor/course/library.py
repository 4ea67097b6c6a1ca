"""What all the files of a pack share: its rules, slips, symbols and figures."""

from functools import cached_property

from msgspec import Struct

from tutor.course.errors import ContentError
from tutor.course.recurrences import FiledRule
from tutor.course.schema import Figure, Manifest, Rule, Slip, Symbol
from tutor.errors import alternatives


class Library(Struct, dict=True):
    manifest: Manifest
    rules: dict[str, Rule] = {}
    slips: dict[str, Slip] = {}
    symbols: dict[str, Symbol] = {}
    figures: dict[str, Figure] = {}
    broken_rules: list[str] = []

    @cached_property
    def aliases(self) -> dict[str, tuple[str, ...]]:
        return {name: symbol.aliases for name, symbol in self.symbols.items()}

    @cached_property
    def _parsed(self) -> dict[str, FiledRule]:
        return {}

    def rule(self, name: str) -> FiledRule:
        if name not in self.rules:
            name = next((each for each in self.rules if each.casefold() == name.casefold()), name)
        if name in self.broken_rules:
            raise ContentError(f'The rule "{name}" has a problem. Mend its file in rules/ first.')
        if name not in self.rules:
            remedy = alternatives(name, self.rules, "rules")
            raise ContentError(f'There is no rule "{name}".{remedy}')
        if name not in self._parsed:
            self._parsed[name] = FiledRule(name, self.rules[name])
        return self._parsed[name]

    def slip_title(self, slip: str) -> str:
        """A slip peculiar to one part has only its name."""
        return self.slips[slip].title if slip in self.slips else slip.replace("-", " ")

    def called(self, name: str) -> str:
        return self.symbols[name].called if name in self.symbols else name

"""What `calc` found, in words."""

from msgspec import Struct

from tutor.grading.calculator import Calculation
from tutor.grading.links import Link
from tutor.notation.printer import plain
from tutor.notation.shown import shown_numbers, with_value
from tutor.notation.tree import joined
from tutor.teaching.markdown import markdown
from tutor.teaching.passage import Passage
from tutor.teaching.wording import why_false


class CheckedLink(Struct, frozen=True):
    link: Passage
    holds: bool
    why: Passage


class Calculated(Struct, frozen=True):
    read_as: Passage
    value: str | None
    holds: bool | None  # None if there are no links
    links: tuple[CheckedLink, ...]
    result: Passage  # the last line, carried on to its value

    def _repr_markdown_(self) -> str:
        lines = [
            f"✓ **Holds**: {markdown(each.link)}"
            if each.holds
            else f"✗ **False**: {markdown(each.link)}, since {markdown(each.why)}."
            for each in self.links
        ]
        return "\n\n".join(lines) or markdown(self.result)


def calculated(calculation: Calculation) -> Calculated:
    links = tuple(map(_checked, calculation.links))
    last, value = calculation.chains[-1], calculation.value
    return Calculated(
        read_as=Passage(joined([(chain,) for chain in calculation.chains], "; ")),
        value=None if value is None else plain(shown_numbers(value, 30)),
        holds=all(link.holds for link in links) if links else None,
        links=links,
        result=Passage([last if value is None else with_value(last, value, 12)]),
    )


def _checked(link: Link) -> CheckedLink:
    why = why_false(link, link.failure) if link.failure else ()
    return CheckedLink(Passage([link.chain]), not link.failure, Passage(why))

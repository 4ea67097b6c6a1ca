"""Plain columns of numbers, with as many digits as the screen has room for."""

from collections.abc import Sequence

from tutor.cli.screen import columns, print_line, verbatim

Cell = str | int | float

NOTHING = "–"  # in place of a number


def print_table(header: list[str], rows: Sequence[Sequence[Cell]], most_digits: int = 6) -> None:
    """Words are set to the left, and numbers to the right."""
    for digits in (count for count in (6, 4, 3, 2) if count <= most_digits):
        written = [header, *([_written(cell, digits) for cell in row] for row in rows)]
        widths = [max(len(row[n]) for row in written if n < len(row)) for n in range(len(header))]
        gap = " " * (2 if digits > 3 else 1)
        if sum(widths) + len(gap) * len(widths) <= columns():
            break
    sides = ["<" if isinstance(cell, str) and cell != NOTHING else ">" for cell in rows[0]]
    layout = "".join(f"{gap}{{:{side}{size}}}" for side, size in zip(sides, widths, strict=True))
    heading, *lines = (layout.format(*row, *[""] * len(header)).rstrip() for row in written)
    print_line([(heading, "dim")])
    verbatim("\n".join(lines) + "\n")


def _written(cell: Cell, digits: int) -> str:
    return f"{cell:.{digits}g}" if isinstance(cell, float) else str(cell)

"""Which of the rules' slips could change a formula's value. The others need not be run."""

from functools import lru_cache

from tutor.course.namespace import Namespace
from tutor.course.recurrences import split_index
from tutor.notation.tree import Name, Node, names


@lru_cache(maxsize=256)
def slips_that_reach(formula: Node, namespace: Namespace) -> list[str]:
    read = _names_read(formula, namespace)
    changed = (
        (slip, split_index(key)[0])
        for slip in namespace.slips
        for run in namespace.runs.values()
        for key in run.rule.source.slips.get(slip, ())
    )
    return list(dict.fromkeys(slip for slip, name in changed if name in read))


def _names_read(formula: Node, namespace: Namespace) -> set[str]:
    runs = namespace.runs.values()
    lines = [line for run in runs for line in run.rule.lines.items()]
    read: set[str] = set()
    pending = [formula, *(each for run in runs for each in (*run.gradients, *run.given.values()))]
    pending += [Name(name) for name in namespace.definitions if namespace.term(name)]  # as G_0 is
    while pending:
        for name in {each.name for each in names(pending.pop())} - read:
            read.add(name)
            pending += [line for (quantity, _), line in lines if quantity == name]
            if name in namespace.definitions:
                pending.append(namespace.parse(namespace.definitions[name]))
    return read

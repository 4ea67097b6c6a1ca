"""`tutor.diagnose`, which says how a learner's optimizer differs from its rule."""

import inspect
from collections.abc import Callable
from functools import partial
from os import PathLike
from pathlib import Path

from msgspec import Struct

from tutor.api.options import PackOption, pack_from
from tutor.diagnosis.calling import observe, request_for
from tutor.diagnosis.harness.messages import Observed, Request
from tutor.diagnosis.harness.names import plain, rule_named
from tutor.diagnosis.pointing import blamed_lines
from tutor.diagnosis.probes import standard_probes
from tutor.diagnosis.report import Optimizer, report_diagnosis
from tutor.diagnosis.search import find_diagnosis, worst_parts
from tutor.diagnosis.sources import File
from tutor.errors import TutorError, alternatives, system_errors
from tutor.teaching.markdown import diagnosis_block, page

HOW_TO_NAME = (
    "Give its name after the file. Or wrap it in a class whose __init__ takes lr and its other "
    "constants, with a method step(self, theta, grad) that returns the new theta."
)


class Diagnosed(Struct, frozen=True):
    """A report on each optimizer that was found. Those that could not be judged come last."""

    optimizers: tuple[Optimizer, ...]

    def _repr_markdown_(self) -> str:
        """Return the reports as Markdown, for a notebook to show."""
        return page(
            diagnosis_block(each.name, each.verdict, each.feedback) for each in self.optimizers
        )


@system_errors()
def diagnose(
    code: Callable[..., object] | str | PathLike[str],
    name: str | None = None,
    *,
    rule: str | None = None,
    python: str | None = None,
    pack: PackOption = None,
) -> Diagnosed:
    """Call an optimizer, or each one in a file, and return how it differs from its rule.

    A file is run in another process, in a scratch folder, and may change no file outside it. A
    function or a class is simply called in this process, with no such protection.

    One that cannot be judged is left out as a helper if another was judged by the same rule, unless
    the tutor would not run it. Raise TutorError if `rule` is unknown or the file has no optimizer.
    """
    library = pack_from(pack).library
    meant = {plain(each): each for each in library.rules}.get(plain(rule or ""), "")
    request = request_for(library, standard_probes(library), name or "", meant)
    if rule and meant not in request.rules:
        remedy = alternatives(rule, request.rules, "rules")
        raise TutorError(f'There is no rule "{rule}".{remedy}')
    if isinstance(code, str | PathLike):
        run = partial(observe, File(Path(code), python))
    else:
        run = partial(_in_this_process, code)
    observed = run(request)
    if not observed:
        raise TutorError(f"I found no optimizer in {code}. {HOW_TO_NAME}")
    diagnoses = worst_parts(find_diagnosis(each, request.probes, library) for each in observed)
    blamed = blamed_lines(diagnoses, request, library, run)
    found = [report_diagnosis(*each, library) for each in zip(diagnoses, blamed, strict=True)]
    # A helper such as adam_moments is named for its rule too.
    called = {each.rule for each in found if each.verdict != "unknown"}
    # One that the tutor would not run is always reported, as it may be the real optimizer.
    not_run = {each.name for each in observed if each.crash and each.crash.kind == "setup"}
    loops = {each.name for each in observed if each.part}  # which surely hold an update
    # A function that is named for no rule was only a guess, if any other was judged.
    called |= {None} if called else set()
    kept = (
        each
        for each in found
        if each.verdict != "unknown" or each.rule not in called or each.name in not_run | loops
    )
    return Diagnosed(tuple(sorted(kept, key=lambda each: each.verdict == "unknown")))


def _in_this_process(code: Callable[..., object], request: Request) -> list[Observed]:
    """Run the probes on a function or a class in this process, and return what it did."""
    from tutor.diagnosis.harness.observing import Observer  # loads NumPy, which is slow

    if not inspect.isclass(code) and not inspect.isfunction(code):
        raise TutorError("Give a function, a class (not one of its objects) or a file's path.")
    functions = [code, *vars(code).values()] if inspect.isclass(code) else [code]
    files = (
        inspect.unwrap(each).__code__.co_filename for each in functions if inspect.isfunction(each)
    )
    rule = request.rule or rule_named(code.__name__, request.rules)
    return [Observer(lambda: code, next(files, ""), request).observe(code.__name__, rule)]

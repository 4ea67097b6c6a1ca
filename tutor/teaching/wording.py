"""The sentences for each finding in marking/findings.py, and the plot of a tuned run."""

from collections.abc import Iterable
from decimal import Decimal
from typing import assert_never

from tutor.course.declarations import MAIN_RUN
from tutor.course.parts import Part, RangePart
from tutor.course.variant import Variant
from tutor.lab.charts import scaled_plot, sketch
from tutor.lab.plots import Curve, Plot
from tutor.marking import findings as found
from tutor.marking.compare import NameValues
from tutor.marking.findings import Owed, Remark, Route, TunedRun
from tutor.marking.links import Failure, Link
from tutor.maths.display import apart, shown_number, shown_value
from tutor.maths.tree import Chain, Name, Number, Prose, T, joined
from tutor.maths.vectors import Place
from tutor.teaching.prose import plain_prose, prose

# How a line of working or of a proof stands: its sign, its words, and the style of both.
STANDINGS = {
    "follows": ("✓ ", "Follows", "right"),
    "not shown": ("… ", "True, but not shown yet", "unsure"),
    "claimed": ("· ", "Claimed", ""),
    "assumed": ("· ", "Assumed", ""),
    "from the assumption": ("✓ ", "Follows from the assumption", "right"),
    "case": ("· ", "Case", ""),
    "in a case": ("· ", "Only in that case", ""),
    "defined": ("· ", "Defined", ""),
    "true": ("✓ ", "True", "right"),
    "noted": ("· ", "Noted", ""),
    "false": ("✗ ", "False", "wrong"),
    "unread": ("? ", "Not read", "unsure"),
}
THE_LONG_RUN = 10**12  # steps; an author takes a step this late to stand for a limit
MOST_NAMED = 8  # entries of a vector, or names at a point, in one sentence
REMARKS = {
    Remark.KEEP_THE_SYMBOLS: (
        "That is true of this exercise's numbers. Keep the symbols as symbols."
    ),
    Remark.NOT_WORKED_OUT: "That is true, but it still has to be worked out.",
    Remark.NOT_SOLVED: "That still has to be solved. Give the value itself.",
    Remark.SATISFIED: "The right value satisfies that.",
    Remark.NOT_SATISFIED: "The right value does not satisfy that equation.",
    Remark.ON_THE_WAY: "That is a step on the way.",
    Remark.GO_ON: "That is working, and not yet what this part asks for. Go on.",
    Remark.NO_ATTEMPT: "That is no step that I know. If it is your answer, give the value alone.",
    Remark.ONLY_WORDS: "I cannot check words. Put that into numbers or a formula.",
    Remark.SUM_HAS_A_CLOSED_FORM: "That is true, but the sum has a closed form. Add it up.",
    Remark.MUST_BE_EXACT: "A formula must be exact.",
    Remark.WAS_ROUNDED: "That is rounded, and this part asks for the exact value.",
    Remark.NO_SLIP_FITS: "None of the usual slips gives that. Check each step of your working.",
    Remark.FOLLOWS_THE_RULE: "It follows the rule at every step.",
    Remark.PUT_THE_NUMBERS_IN: "That is true, but it has to be worked out with your own numbers.",
    Remark.MORE_APPLY: "Those that you chose do apply, but they are not all that do.",
    Remark.MARK_IT_YOURSELF: "I do not mark words. Hold yours against these key points.",
}
WRONG_ENDS = {
    "missing": "The range's {} end is missing.",
    "needless": "Look at the {} end again: what would go wrong beyond it?",
    "open": "The values are right, but the {} end is not left out. What happens exactly there?",
    "closed": "The values are right, but you include the {} end. What happens exactly there?",
}
ROUTES = {
    Route.INDUCTION: "by induction",
    Route.UNROLLING: "by unrolling",
    Route.CASES: "by the pattern of the cases",
    Route.SPLIT: "by cases",
    Route.TELESCOPING: "by telescoping",
    Route.MONOTONE: "as every step goes the same way",
    Route.CITATION: "from the unrolled rule",
    Route.EQUAL_STEPS: "as every step is alike",
    Route.ONE_STEP: "from the rule",
}
OWED = {
    Owed.BASE: "The step is done; now the base case.",
    Owed.STEP: "The base case is done; now the step: put your assumption into the rule.",
    Owed.BASE_AND_STEP: "An assumption needs a base case, and a step from it to the next t.",
    Owed.THE_NEXT_STEP: (
        "That does not end one step later than your assumption. Go from that step to the next."
    ),
    Owed.MORE_THAN_CASES: (
        "Those cases suggest a general form, but do not prove it. The step from any t to t + 1 is "
        "missing: assume the form at t and put it into the rule, or unroll the rule at a general t."
    ),
    Owed.ALL_STEPS: (
        "Nothing yet gets from the rule to every t. Unroll the rule, or use induction."
    ),
    Owed.THE_RULE: "Show why that is so, starting from the rule for the accumulator.",
    Owed.CONTRADICTION: "Say what the supposition contradicts.",
    Owed.A_READABLE_LINE: "Write again what I could not read.",
}
RUN_OUTCOMES = {
    "converged": "converged",
    "descending": "is still descending",
    "crawling": "is crawling",
    "bouncing": "is bouncing",
    "diverged": "diverged",
}
RUN_ADVICE = {
    "converged": "It has come to rest in the wrong place, or too late.",
    "descending": "It is going the right way, but not fast enough.",
    "crawling": "By the end, its steps are too short to get there.",
    "bouncing": "It overshoots, and has to come back.",
    "diverged": "Its steps take it uphill.",
}


def words_for(finding: found.Finding, part: str, variant: Variant) -> Prose:
    """Return the feedback sentences for one finding about an answer to the named part."""
    match finding:
        case Remark():
            return (REMARKS[finding],)
        case found.AuthorSays(text):
            return prose(text, variant)
        case found.Trouble(message, at):
            return (message, " Try ", *_point_words(at), ".") if at else (message,)
        case found.UsesResult(name):
            return ("That is true, but it uses ", name, ". Work that out too.")
        case found.TooFewDigits(wanted):
            return (f"Give {wanted} significant digits, and round only at the end.",)
        case found.FollowsFrom(parts):
            sources = " and ".join(f'"{name}"' for name in parts)
            return (f"That follows from your earlier value for {sources}.",)
        case found.FalseLink(link):
            return _false_link(link)
        case found.IsQuantity(name, place):
            which = f"{_entry_name(place)} of " if place else ""
            return (f"That is {which}", *_quantity(name, variant), ".")
        case found.WrongQuantity(name):
            return ("That is not ", *_quantity(name, variant), ".")
        case found.Astray(chain):
            return ("Look first at ", chain, ", which is no step that I know towards the answer.")
        case found.Counterexample(at):
            yours, right = apart(finding.yours, finding.right)
            return (
                "For example, at ",
                *_point_words(at),
                f", it gives {yours} and should give {right}.",
            )
        case found.WrongEntries(places):
            return (_wrong_entries(places, variant.exercise.parts[part]),)
        case found.WrongEnd(end, fault):
            return (WRONG_ENDS[fault].format(end),)
        case found.RightInPart(wrong, out_of):
            numbers = ", ".join(map(str, wrong))
            return (f"{out_of - len(wrong)} of {out_of} are right. Look again at {numbers}.",)
        case found.SlipsMade(slips, are_together):
            texts = [slip_words(each, part, variant) for each in slips]
            return joined(texts, " ") if are_together else _alternatives(texts)
        case Owed():
            return (OWED[finding],)
        case found.Proved(routes):
            how = " and ".join(ROUTES[route] for route in routes)
            return (f"That is proved, {how}." if how else "That is proved.",)
        case found.StillToShow(milestone):
            return ("Still to show: ", *prose(milestone, variant), ".")
        case found.NotShown(link):
            return (link, " is true, but you have not shown it.")
        case found.ClaimLeft(link):
            return ("Still to show: ", link, ".")
        case found.CaseLeft(condition):
            return ("Still to show: the case ", condition, ".")
        case found.OneSideLeft(half):
            sign = "negative" if half.relations == ("≥",) else "positive"
            said = ("That bounds one side only, and ", half.sides[0], f" may be {sign}.")
            return (*said, " Still to show: ", half, ".")
        case found.BrokenProperty(gradients, evidence):
            return (f"With gradients {_listed_values(gradients)}, … {_evidence_words(evidence)}",)
        case found.TunedRun():
            return (_tuned_run_words(finding),)
        case _:
            assert_never(finding)


def why_false(link: Link, failure: Failure) -> Prose:
    """Return a clause that says why a link is false: "at t = 2, the left side is 0.76".

    The value of a side that is a plain number is not repeated. For vectors, the clause gives both
    sides' values at the entry that differs.
    """
    sides = zip(
        ("left", "right"), link.chain.sides, apart(failure.left, failure.right), strict=True
    )
    facts = [f"the {which} side is {v}" for which, side, v in sides if not isinstance(side, Number)]
    where = ("at ", *_point_words(failure.at), ", ") if failure.at else ()
    if failure.place:
        values = " and ".join(apart(failure.left, failure.right))
        return (*where, f"{_entry_name(failure.place)} of the two sides is {values}")
    return (*where, " and ".join(facts) or "the numbers say otherwise")


def slip_words(named: found.NamedSlip, part: str, variant: Variant) -> Prose:
    """Return the sentences that tell a learner about a slip that they made in the named part."""
    library = variant.namespace.library
    match named.detail:
        case found.AuthorSays(text):
            return prose(text, variant)
        case found.OtherQuantity(given, asked):
            wanted = variant.exercise.parts[part].called or library.called(asked)
            return (f"That is {library.called(given)}, and the question asks for {wanted}.",)
        case found.OtherPart(earlier):
            which = f'the earlier part "{earlier}"' if earlier else "a different quantity"
            return (f"That is the value of {which}. Read the question again.",)
        case found.WrongName(used, meant):
            return ("It looks as if ", used, " went in where ", meant, " belongs.")
        case None:
            return plain_prose(library.slips[named.slip].say)


def goal_plot(runs: list[TunedRun]) -> Plot | None:
    """Return a plot of each run's loss and its goal by step, or None if no run took a step."""
    sketches = (sketch(each.run, each.run.title, is_alone=False) for each in runs)
    curves = [each.against_t["loss"] for each in sketches]
    last = max(each.run.steps for each in runs)
    names = [f"{each.run.title}'s goal" for each in runs] if runs[1:] else ["goal"]
    goals = [
        Curve(name, [0, last], [each.level] * 2) for name, each in zip(names, runs, strict=True)
    ]
    return scaled_plot("step t", "loss", [*goals, *curves]) if last else None


def _quantity(name: Name, variant: Variant) -> Prose:
    """Return what a quantity or a part is called, such as "the accumulator G₂"."""
    namespace = variant.namespace
    if name.index is None and name.name in namespace.maths_parts.keys() - namespace.sequences:
        return (namespace.maths_parts[name.name].called or f'the value of "{name.name}"',)
    whose = ""
    if name.run and name.run != MAIN_RUN:
        is_known = name.run.casefold() in variant.exercise.question.casefold()
        whose = f" in {name.run}" if is_known else " in one of the runs"
    called = namespace.library.called(name.name)
    if isinstance(name.index, Number) and name.index.value >= THE_LONG_RUN:
        return (called, whose, " in the long run")
    if name.index and name.name in called.split():  # "the step at t = 2", not "the step step₂"
        return (
            (f"{called} at ", Chain((T, name.index), ("=",)), whose)
            if name.index != T
            else (called, whose)
        )
    if name.index is None and name.name in called.split()[1:]:
        return (called, whose)
    if called == name.name:  # "That is a." would read as half a sentence
        called = "the value of" if len(called) == 1 else ""
    return (f"{called} ".lstrip(), Name(name.name, name.index), whose)


def _wrong_entries(places: tuple[Place, ...], part: Part) -> str:
    """Return a sentence that says which entries of a vector, or which end of a range, are wrong.

    At most eight entries are named. For a range, `places` must hold only one of its two ends.
    """
    if isinstance(part, RangePart):
        wrong, right = ("lower", "upper") if places == ((0,),) else ("upper", "lower")
        return f"The {right} end is right, and the {wrong} is not."
    named = " and ".join(map(_entry_name, places[:MOST_NAMED]))
    return f"Look again at {named}." + (" The rest is right." if len(places) <= MOST_NAMED else "")


def _entry_name(place: Place) -> str:
    """Return the words for a place in a vector or matrix: "coordinate 2" or "row 1, column 2"."""
    if place[1:]:
        return f"row {place[0] + 1}, column {place[1] + 1}"
    return f"coordinate {place[0] + 1}"


def _false_link(link: Link) -> Prose:
    """Return a sentence that says a link is false, with a counterexample if it has symbols."""
    # The true value of a side that is a number could be the answer, so it is not told.
    if link.failure is None or link.failure.at is None:
        place = link.failure.place if link.failure else ()
        return (
            "The link ",
            link.chain,
            f" is false in {_entry_name(place)}." if place else " is false.",
        )
    return ("The link ", link.chain, " is false: ", *why_false(link, link.failure), ".")


def _alternatives(texts: list[Prose]) -> Prose:
    """Join several explanations into one text, in which each after the first opens with "Or"."""
    first, *others = texts
    return joined([first, *map(_uncapitalised, others)], " Or ")


def _uncapitalised(text: Prose) -> Prose:
    """Return text with its first letter in lower case, unless the next is not, as in "RMSProp"."""
    opening, *rest = text
    if isinstance(opening, str) and opening[1:2].islower():
        opening = opening[0].lower() + opening[1:]
    return (opening, *rest)


def _evidence_words(evidence: found.StepsTaken | found.NoValue | None) -> str:
    """Return a clause that shows how a designed rule broke a property: its steps, or an error.

    With no evidence, the clause is "it fails in the long run."
    """
    match evidence:
        case None:
            return "it fails in the long run."
        case found.NoValue(step, ""):
            return f"the rule overflows by step {step}."
        case found.NoValue(step, reason):
            return f"the rule has no value by step {step}. {reason}"
        case found.StepsTaken(quantity, values, digits, scale, scaled):
            steps = ", ".join(map(str, values))
            text = f"your {quantity} at t = {steps} is {_listed_values(values.values(), digits)}"
            if scaled:
                text += f"; with each gradient times {shown_value(scale)}"
                text += f" it is {_listed_values(scaled, digits)}"
            return text + "."


def _point_words(at: NameValues) -> Prose:
    """Return the values of a sample point's first eight names, as spans: "c = 2, t = 3"."""
    equations = [(Chain((name, shown_number(value)), ("=",)),) for name, value in at.items()]
    return joined(equations[:MOST_NAMED], ", ")


def _listed_values(values: Iterable[Decimal], digits: int = 4) -> str:
    """Return numbers rounded to `digits` significant digits and separated by commas."""
    return ", ".join(shown_value(value, digits) for value in values)


def _tuned_run_words(tuned: TunedRun) -> str:
    """Return sentences on how a run with the learner's settings went, and what its loss was.

    Advice is added only if it missed its goal with too high a loss. For a run that ended early, the
    sentences say only when and why.
    """
    run = tuned.run
    if run.stopped:
        cause, _, _ = run.stopped.partition(" Try --set")  # that advice is for `tutor run`
        return f"{run.title} {cause[0].lower()}{cause[1:]}"
    loss = run.losses[tuned.step]
    shown, _ = apart(Decimal(loss), Decimal(tuned.level))
    told = f"{run.title} {RUN_OUTCOMES[tuned.outcome]}: at step {tuned.step} its loss is {shown}."
    is_too_high = not tuned.is_met and loss >= tuned.level
    return f"{told} {RUN_ADVICE[tuned.outcome]}" if is_too_high else told

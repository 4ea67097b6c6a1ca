"""What a run did with the learner's settings, in words and as a plot."""

from decimal import Decimal

from tutor.grading.findings import TunedRun
from tutor.notation.shown import apart
from tutor.teaching.charts import scaled_plot, sketch
from tutor.teaching.figures import Curve, Plot

DID = {
    "converged": "converged",
    "descending": "is still descending",
    "crawling": "is crawling",
    "bouncing": "is bouncing",
    "diverged": "diverged",
}
ADVICE = {
    "converged": "It has come to rest in the wrong place, or too late.",
    "descending": "It is going the right way, but not fast enough.",
    "crawling": "Its steps are too short.",
    "bouncing": "It overshoots, and has to come back.",
    "diverged": "Its steps take it uphill.",
}


def what_it_did(tuned: TunedRun) -> str:
    run = tuned.run
    if run.stopped:
        cause, _, _ = run.stopped.partition(" Try --set")  # which is for `tutor run`
        return f"{run.title} {cause[0].lower()}{cause[1:]}"
    loss = run.losses[tuned.step]
    shown, _ = apart(Decimal(loss), Decimal(tuned.level))
    told = f"{run.title} {DID[tuned.outcome]}: at step {tuned.step} its loss is {shown}."
    is_too_high = not tuned.is_met and loss >= tuned.level
    return f"{told} {ADVICE[tuned.outcome]}" if is_too_high else told


def goal_plot(runs: list[TunedRun]) -> Plot | None:
    sketches = (sketch(each.run, each.run.title, is_alone=False) for each in runs)
    curves = [each.against_t["loss"] for each in sketches]
    last = max(each.run.steps for each in runs)
    names = [f"{each.run.title}'s goal" for each in runs] if runs[1:] else ["goal"]
    goals = [
        Curve(name, [0, last], [each.level] * 2) for name, each in zip(names, runs, strict=True)
    ]
    return scaled_plot("step t", "loss", [*goals, *curves]) if last else None

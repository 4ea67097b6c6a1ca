"""A session at the prompt: exercises one part at a time, and cards."""

from collections import deque
from itertools import takewhile

from tutor.cli import views
from tutor.cli.aids import show_calculation, show_explanation
from tutor.cli.prompt import Quit, confirm, read_line
from tutor.cli.screen import count, say
from tutor.engine.pack import Pack
from tutor.errors import TutorError
from tutor.runs.variant import Variant
from tutor.study.plans import Plan, Task, retry
from tutor.study.progress import CARD
from tutor.study.sitting import Sitting
from tutor.study.store import Attempt, Store
from tutor.teaching.hints import hints
from tutor.teaching.prose import said
from tutor.teaching.question import ask
from tutor.teaching.solution import shown_answer, step_for

KEYS = "hint · skip · reveal · explain · calc · quit"
HELP = (
    ("hint", "the next hint: the idea, then the rule, then the substitution"),
    ("skip", "leave this part for another time"),
    ("reveal", "show this part's answer"),
    ("explain", "this exercise's lesson; or explain rho, explain adam"),
    ("calc", "work something out, as in calc 0.1/sqrt(2)"),
    ("quit", "stop here; your progress is kept"),
)


class Session:
    def __init__(self, pack: Pack, store: Store) -> None:
        self.pack, self.store = pack, store
        self.sittings: list[Sitting] = []
        self.asked = 0
        self.cards: list[bool] = []

    def run(self, plan: Plan) -> None:
        if plan.reason:
            say(plan.reason, "\n")
        try:
            missed: deque[Task] = deque()
            for number, task in enumerate(plan.tasks, 1):
                missed += self.do(task, f"{number} of {len(plan.tasks)}")
            while missed:
                task = missed.popleft()
                if confirm(f"You missed part of {task.item}. Try it again with new numbers?", True):
                    say()
                    missed += self.do(task, "again")
        except (Quit, KeyboardInterrupt):
            say()
        self.summary()

    def do(self, task: Task, place: str) -> list[Task]:
        """Asks one task, and returns another go at it if it was missed."""
        if task.item.startswith(CARD):
            self.card(task.item, place)
            return []
        variant = self.pack.variant(task.item, task.variant)
        self.sittings.append(sitting := Sitting(variant, self.store))
        views.heading(variant, place)
        self.forecast(variant)
        for part in task.parts:
            self.part(sitting, part)
        if variant.exercise.lesson and (sitting.solved or sitting.spoiled):
            say()
            views.moral(variant)
        if sitting.spoiled or variant.exercise.forecast:
            option = f" --variant {variant.number}" if variant.number else ""
            say((f"Every step: tutor reveal {task.item}{option}", "dim"))
        say()
        return retry(self.pack, task, sitting)

    def forecast(self, variant: Variant) -> None:
        if variant.exercise.forecast:
            say()
            say(
                ("Forecast: ", "bold"),
                said(variant.exercise.forecast.ask, variant),
                (" (any guess; it is not marked)", "dim"),
            )
            self.listen(variant, allow_empty=True)

    def part(self, sitting: Sitting, part: str) -> None:
        variant = sitting.variant
        say()
        views.ask(asked := ask(variant, part))
        if asked.kind == "code":
            views.coding_steps(variant)
        if not self.asked or asked.kind == "code":
            say((KEYS, "dim"))
        self.asked += 1
        while part not in sitting.solved:
            line = self.listen(variant)
            match line.casefold():
                case "skip":
                    return
                case "hint":
                    self.hint(sitting, part)
                case "reveal":
                    self.reveal(sitting, part)
                    return
                case _:
                    self.answer(sitting, part, line)

    def listen(self, variant: Variant, allow_empty: bool = False) -> str:
        """The next line that is not one of the commands that work anywhere."""
        while True:
            line = read_line()
            word, _, rest = line.partition(" ")
            try:
                match word.casefold():
                    case "help" | "?" if not rest:
                        for key, meaning in HELP:
                            say(meaning, lead=(f"  {key:9}", "bold"))
                    case "calc":
                        show_calculation(rest)
                    case "explain":
                        show_explanation(
                            self.pack, rest.strip() or next(iter(variant.exercise.topics), "")
                        )
                    case _ if line or allow_empty:
                        return line
            except TutorError as error:
                say(str(error))

    def answer(self, sitting: Sitting, part: str, line: str) -> None:
        mark = sitting.answer(part, line)
        if mark.verdict == "unreadable":
            views.unreadable(line, mark.feedback, mark.at)
        elif mark.verdict == "unfinished" and mark.checklist:
            say(("Holds", "bold green"), f": {mark.read_as}. {mark.feedback}", lead=("✓ ", "green"))
        else:
            views.verdict(mark)

    def hint(self, sitting: Sitting, part: str) -> None:
        if rung := sitting.hint(part, hints(sitting.variant, part)):
            views.hint(*rung)
        else:
            say("This part has no hints.")

    def reveal(self, sitting: Sitting, part: str) -> None:
        sitting.reveal(part)
        # Its working may show the value of an earlier part that was skipped.
        earlier = takewhile(lambda name: name != part, sitting.variant.exercise.parts)
        sitting.look_up("reveal", [n for n in earlier if n not in sitting.solved | sitting.spoiled])
        if step := step_for(sitting.variant, part):
            views.step(step)
        views.answer("Answer", shown_answer(sitting.variant, part))

    def card(self, item: str, place: str) -> None:
        card = self.pack.cards[item.removeprefix(CARD)]
        variant = self.pack.variant(card.exercise)
        say(("Card", "bold"), (f"  {place}", "dim"))
        say(said(card.front, variant), (" (recall it, then press Enter)", "dim"))
        if self.listen(variant, allow_empty=True).casefold() != "skip":
            say((said(card.back or variant.exercise.lesson, variant), views.MATHS))
            self.cards.append(had_it := confirm("Did you have it?", None))
            self.store.record(Attempt(item, "", "correct" if had_it else "incorrect"))
        say()

    def summary(self) -> None:
        solved = sum(len(sitting.solved) for sitting in self.sittings)
        clean = sum(len(sitting.solved - sitting.spoiled) for sitting in self.sittings)
        facts = []
        if self.asked:
            facts.append(
                f"{solved} of {count(self.asked, 'part')} solved, {clean} at the first try."
            )
        if self.cards:
            facts.append(f"{sum(self.cards)} of {count(len(self.cards), 'card')} recalled.")
        say(("Summary. ", "bold"), " ".join(facts) or "Nothing was answered.")
        made = [mark.slips[0] for sitting in self.sittings for mark in sitting.marks if mark.slips]
        if made:
            titles = dict.fromkeys(map(self.pack.library.slip_title, made))
            say("; ".join(titles) + ".", lead="Watch for: ")
        say(("`tutor` says what to do next.", "dim"))

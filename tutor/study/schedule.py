"""When each exercise and card is next due, by FSRS, with one review for each day of work."""

from datetime import UTC, datetime
from itertools import groupby

from fsrs import Card, Rating, Scheduler

from tutor.study.store import Day

DAY = 86_400
REPLAYED = 20  # older reviews barely move the schedule, and would slow every start
LONGEST_GAP = 90


def due_days(days: list[Day]) -> dict[str, int]:
    scheduler = Scheduler(
        learning_steps=(), relearning_steps=(), maximum_interval=LONGEST_GAP, enable_fuzzing=False
    )
    due = {}
    for exercise, own in groupby(days, key=lambda day: day.exercise):
        card = Card(card_id=0)  # without an id, Card sleeps to make one from the clock
        for day in list(own)[-REPLAYED:]:
            rating = Rating.Again if day.missed else Rating.Hard if day.hinted else Rating.Good
            card, _ = scheduler.review_card(
                card, rating, datetime.fromtimestamp(day.day * DAY, UTC)
            )
        # What was missed comes back the next day, however well it was known before.
        due[exercise] = day.day + 1 if day.missed else int(card.due.timestamp() // DAY)
    return due

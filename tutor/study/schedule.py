"""When each exercise and card is next due, by FSRS, with one review for each day of work."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby

from fsrs import Card, Rating, Scheduler

from tutor.study.store import Day

LONGEST_GAP = 90  # days

_SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=LONGEST_GAP, enable_fuzzing=False
)


def due_days(days: list[Day]) -> dict[str, date]:
    """Return {exercise or card id: date of its next review}. `days` is sorted by id, then date."""
    by_exercise = groupby(days, key=lambda day: day.exercise)
    return {exercise: _next_due(list(own)) for exercise, own in by_exercise}


def _next_due(days: list[Day]) -> date:
    """Return the date of one item's next review, given its days of work in order.

    After a miss on the last day it is the next day. Otherwise FSRS decides, up to 90 days ahead.
    """
    # What was missed comes back the next day, however well it was known before.
    if days[-1].missed:
        return days[-1].day + timedelta(days=1)
    card = Card(card_id=0)  # without an id, Card sleeps to make one from the clock
    for day in days:
        card, _ = _SCHEDULER.review_card(card, _rating(day), datetime.combine(day.day, time(), UTC))
    return card.due.date()


def _rating(day: Day) -> Rating:
    """Return a day's FSRS rating: Again after a miss, Hard after a hint, or else Good."""
    if day.missed:
        return Rating.Again
    return Rating.Hard if day.hinted else Rating.Good

"""What happened to a run down a loss, as judged from its last quarter."""

import math
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from tutor.runs.experiment import Trajectory

Outcome = Literal["converged", "descending", "crawling", "bouncing", "diverged", "stopped"]

AT_REST = 1e-3  # of the first slope, and of the distance travelled
BACK_AND_FORTH = 2  # a path this many times as long as the way that it has made
CHANGE_OF_SLOPE = 1.25  # less than this over a quarter of the run is a crawl
GROWTH = 1.2
MOST_POINTS = 2_000


class Summary(Struct, frozen=True):
    final: float
    best: float
    best_step: int
    outcome: Outcome


def summary(run: Trajectory) -> Summary:
    best = min(run.losses)
    return Summary(run.losses[-1], best, run.losses.index(best), _outcome(run))


def _outcome(run: Trajectory) -> Outcome:
    if run.stopped:
        return "diverged" if run.has_diverged else "stopped"
    end = run.steps
    quarter = max(end // 4, min(end, 2))
    if _is_growing(run, quarter):
        return "diverged"
    late = [run.point(t) for t in range(end - min(quarter, MOST_POINTS), end + 1)]
    last_slope = _slope(run, end)
    restlessness = max(math.dist(point, late[-1]) for point in late[len(late) * 3 // 4 - 1 :])
    has_stopped = restlessness <= AT_REST * math.dist(run.point(0), late[-1])
    if has_stopped and last_slope <= AT_REST * max(_slope(run, 0), _slope(run, end // 2)):
        return "converged"
    length = sum(math.dist(*pair) for pair in pairwise(late))
    if length > BACK_AND_FORTH * math.dist(late[0], late[-1]):
        return "bouncing"
    if run.losses[end] > min(run.losses[end - quarter :]):  # it has overshot
        return "bouncing"
    low, high = sorted((_slope(run, end - quarter), last_slope))
    return "descending" if high > CHANGE_OF_SLOPE * low else "crawling"


def _is_growing(run: Trajectory, quarter: int) -> bool:
    """Whether the loss ends at its highest, and has gone on rising above its start."""
    start, final = run.losses[0], run.losses[-1]
    if final <= start or final < max(run.losses):
        return False
    earlier = max(run.losses[:-quarter]) - start
    return earlier > 0 and final - start > GROWTH * earlier


def _slope(run: Trajectory, t: int) -> float:
    """Its size, without any noise."""
    assert run.loss
    slopes = (run.loss.function(slope) for slope in run.loss.slopes.values())
    return math.hypot(*(slope(run.point(t)) for slope in slopes))

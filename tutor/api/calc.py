from tutor.grading.calculator import calculate
from tutor.teaching.calculation import Calculated, calculated


def calc(text: str) -> Calculated:
    """Evaluates an expression, or checks a chain link by link."""
    return calculated(calculate(str(text).strip()))

"""A terminal tutor for the AdaGrad and RMSprop optimizers."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tutor.api.calc import calc
    from tutor.api.check import check
    from tutor.api.diagnose import diagnose
    from tutor.api.reveal import reveal
    from tutor.api.run import run
    from tutor.api.show import show
    from tutor.errors import TutorError

__version__ = "0.2.0"
__all__ = ["TutorError", "calc", "check", "diagnose", "reveal", "run", "show"]


def __getattr__(name: str) -> object:
    """Each function is loaded when it is first used, so that `import tutor` costs nothing."""
    if name not in __all__:
        raise AttributeError(f"module 'tutor' has no attribute {name!r}")
    module = "tutor.errors" if name == "TutorError" else f"tutor.api.{name}"
    return getattr(import_module(module), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]

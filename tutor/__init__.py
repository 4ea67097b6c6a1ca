"""A terminal tutor for the AdaGrad and RMSprop optimizers."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tutor.api.check import calc, check
    from tutor.api.diagnose import diagnose
    from tutor.api.run import run
    from tutor.api.show import reveal, show
    from tutor.errors import TutorError

__version__ = "0.3.0"
__all__ = ["TutorError", "calc", "check", "diagnose", "reveal", "run", "show"]

# Where each public name is defined.
_MODULES = {
    "TutorError": "tutor.errors",
    "calc": "tutor.api.check",
    "check": "tutor.api.check",
    "diagnose": "tutor.api.diagnose",
    "reveal": "tutor.api.show",
    "run": "tutor.api.run",
    "show": "tutor.api.show",
}


def __getattr__(name: str) -> object:
    """Import and return a public name on first use, so that no command loads the whole API."""
    if name not in _MODULES:
        raise AttributeError(f"module 'tutor' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    """Return the public names, including those that have not been imported yet."""
    return [*__all__, "__version__"]

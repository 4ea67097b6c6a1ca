"""The script that the child process runs: start.py FILE REQUEST RESULTS SCRATCH.

Its Python need not have the tutor installed. An empty stand-in for the `tutor` package lets it
import the harness without the tutor's other dependencies.
"""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

if __name__ == "__main__":
    # The script's own folder must not hide the learner's modules, nor the tutor's libraries theirs.
    sys.path[:] = [each for each in sys.path if Path(each) != Path(__file__).parent]
    package = sys.modules["tutor"] = ModuleType("tutor")
    package.__path__ = [str(Path(__file__).parents[2])]
    import_module("tutor.diagnosis.harness.files").main(*sys.argv[1:])

"""The child's script: start.py FILE REQUEST RESULTS SCRATCH. Its Python need not have the tutor."""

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

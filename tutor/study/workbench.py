"""The file in which a coding exercise is done during a session."""

import re
from pathlib import Path

from tutor.course.parts import CodePart
from tutor.programs.listings import starter
from tutor.runs.variant import Variant
from tutor.saving import save_new


class Workbench:
    def __init__(self, variant: Variant, part: CodePart) -> None:
        self.starter = starter(variant, part)
        # Each variant of a debugging exercise has another bug, and so its own file.
        number = f"_{variant.number}" if part.bugs else ""
        self.path = Path(re.sub(r"\W", "_", f"tutor_{variant.exercise.id}{number}") + ".py")

    def set_up(self) -> str:
        """Writes the starter, but never over a file, and says what to do."""
        try:
            save_new(self.path, self.starter)
        except FileExistsError:
            opening = f"{self.path} is here already, and I have left it as it is."
        except OSError as error:
            remedy = "Get it with `tutor show ID --starter`, and type your file's path here."
            return f"I cannot write the starter in this folder: {error.strerror}. {remedy}"
        else:
            opening = f"I have written {self.path} in this folder."
        return f"{opening} Edit it, save it, and press Enter to check it; or type a file's path."

    def is_untouched(self) -> bool:
        return self.path.is_file() and self.path.read_text("utf-8", "replace") == self.starter

"""Coverage-guided fuzzing: pip install atheris; python tests/fuzz.py TARGET -max_total_time=600

Any exception but the user's own error, or any input that takes over 5 seconds, is a fault.
"""

import io
import json
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tutor"], enable_loader_override=False):
    from tutor import kinds
    from tutor.course.documents import Document
    from tutor.course.files import BUILT_IN
    from tutor.course.schema import Exercise
    from tutor.diagnosis.harness.notebooks import place_in_notebook, python_of_notebook
    from tutor.errors import BrokenFile, TutorError
    from tutor.marking.calculator import calculate
    from tutor.marking.reading.working import read_working
    from tutor.maths.printer import latex
    from tutor.packs.compiling import compile_shared
    from tutor.packs.pack import open_pack
    from tutor.packs.worker import derive_file
    from tutor.study.routing import mark_all
    from tutor.teacher.hand_ins import HandIns
    from tutor.teacher.html import html
    from tutor.teacher.matching import Directory
    from tutor.teacher.papers import mark_paper
    from tutor.teacher.record import Assignment, Student, Variants
    from tutor.teacher.responses import Responses, SubmittedAnswer
    from tutor.teacher.roster import read_roster

SCRATCH = Path(tempfile.mkdtemp())
PACK = open_pack(BUILT_IN, SCRATCH / "cache")
VARIANTS = [PACK.variant(name) for name in ("1.1", "3.1", "3.3", "4.1", "5.2", "5.3", "5.4", "C3")]
WORKED = [PACK.variant(name) for name in ("2.1", "2.2", "2.8", "3.1", "3.10", "3.11", "3.16", "C7")]
PROOFS, VECTORS = (
    [
        (PACK.variant(e.id), part)
        for e in PACK.exercises
        for part in e.parts
        if e.parts[part] == kind
    ]
    for kind in ("proof", "vector")
)
STUDENTS = [Student("a@x.org", "", ["A", "a@x.org"], {})]
CLASS = Assignment(1, "", "", "", ["Name", "Email"], None, {}, STUDENTS)


def parser(data):
    with suppress(TutorError):
        for line in read_working(data.decode(errors="replace"), VARIANTS[2].namespace.vocabulary):
            if not isinstance(line, TutorError):
                latex(line.chain)


def evaluator(data):
    text = data.decode(errors="replace")
    with suppress(TutorError):
        calculate(text)
    with suppress(TutorError):
        mark_all(VARIANTS[len(data) % len(VARIANTS)], [text], None)


def proofs(data):
    kinds.mark(*PROOFS[len(data) % len(PROOFS)], data.decode(errors="replace"))


def vectors(data):
    text = data.decode(errors="replace")
    kinds.mark(*VECTORS[len(data) % len(VECTORS)], text)
    with suppress(TutorError):
        calculate(text)


def classes(data):
    (file := SCRATCH / "class.csv").write_bytes(data)
    with suppress(TutorError):
        read_roster(file)
    with suppress(TutorError):
        Responses([file], Directory(CLASS), [("2.1", "G1"), ("2.1", "g1")])


def scratchpad(data):
    variant = WORKED[len(data) % len(WORKED)]
    text = data.decode(errors="replace")
    for marked in mark_paper(*paper(variant, text)):
        html(marked.explanation)


def paper(variant, text):
    exercise = variant.exercise
    numbers = {exercise.id: {0: list(variant.given.values())}}
    answers = {
        (exercise.id, next(reversed(exercise.parts))): SubmittedAnswer(text, "", None, False)
    }
    return Variants(PACK, numbers), ({exercise.id: 0}, answers)


def hand_ins(data):
    (file := SCRATCH / ("all.zip" if data.startswith(b"PK") else "a.json")).write_bytes(data)
    with suppress(TutorError):
        HandIns([file], CLASS, Directory(CLASS), [("2.1", "G1")])


def notebooks(data):
    # Few changes leave JSON whole, so the data is tried as the text of a cell too.
    cell = {"cell_type": "code", "source": data.decode(errors="replace")}
    for saved in (data, json.dumps({"cells": [cell]}).encode()):
        with suppress(ValueError):
            lines = python_of_notebook(saved).splitlines(keepends=True)
            place_in_notebook(lines, len(lines))


def loader(data):
    with suppress(BrokenFile):
        derive_file(Document("a.yaml", data).read(Exercise), PACK.library)
    shared = ("rules/a.yaml", "symbols.yaml", "figures/a.yaml")
    compile_shared("", [("pack.yaml", PACK.sources["pack.yaml"]), *((f, data) for f in shared)])


def seeds(target):
    if target is loader:
        return [source for source in PACK.sources.values() if len(source) < 2_500]
    if target is hand_ins:
        ids = {"homework": CLASS.public_id, "sheet": CLASS.sheet_id(STUDENTS[0])}
        saved, zipped = json.dumps(ids | {"answers": {"2.1 G1": "9"}}), io.BytesIO()
        with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("A_7_assignsubmission_file/a.json", saved)
        return [saved.encode(), zipped.getvalue()]
    if target is notebooks:
        source = ["%matplotlib inline\n", "!ls\n", "def sgd(w, g):\n", "    return w - g"]
        cells = [{"cell_type": kind, "source": source} for kind in ("code", "markdown")]
        return [json.dumps({"cells": cells, "nbformat": 4}).encode(), "".join(source).encode()]
    if target is classes:
        table = 'Name,Email,2.1 G1\nPoints Possible,,\n"A, B",a@x.org,9\n'
        return [text.encode() for text in (table, "sep=;\n" + table.replace(",", ";"), "ID\n007")]
    files = Path(__file__).parent.glob(
        "data/working.jsonl" if target is scratchpad else "data/*answers.jsonl"
    )
    rows = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    if target in (proofs, vectors):
        parts = {(v.exercise.id, part) for v, part in (PROOFS if target is proofs else VECTORS)}
        rows = [row for row in rows if (row["exercise"], row["part"]) in parts]
    rule = b"E_t = rho*E_{t-1} + g_t^2; step_t = eta*g_t/sqrt(E_t)"
    return [rule, *(row["answer"].encode() for row in rows)]


if __name__ == "__main__":
    targets = parser, evaluator, proofs, vectors, scratchpad, classes, hand_ins, notebooks, loader
    chosen = {each.__name__: each for each in targets}[sys.argv.pop(1)]
    (corpus := SCRATCH / "corpus").mkdir()
    for number, seed in enumerate(seeds(chosen)):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup([*sys.argv, "-timeout=5", str(corpus)], chosen)
    atheris.Fuzz()

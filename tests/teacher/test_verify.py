import pytest
from msgspec import Raw, msgpack
from msgspec.structs import replace

from tutor.packs.pack import Pack
from tutor.teacher.verify import verify

GOOD = """\
title: Halving
given: {a: 6, b: 2}
vary: {a: 6..9, b: [2, 4]}
question: Divide {{a}} by {{b}}.
parts:
  share:
    ask: What is it?
    answer: a/b
    hints: Think of sharing.
  big:
    ask: Is it above 1?
    options:
      - {text: "Yes", when: share > 1}
      - {text: "No", when: share <= 1}
solution:
  - say: We divide.
    work: share = a/b
"""
PROOF = """\
title: Proof
rule: adagrad
gradients: c
symbols: {c: positive, t: count}
question: Well?
parts:
  proof:
    ask: Prove it.
    milestones: {say: the claim, forms: G_t = t*c^2}
    model: G_t = t*c^2
"""


def test_a_good_pack_has_no_problems(make_pack):
    assert verify(make_pack({"a.yaml": GOOD}), variants=5) == []


@pytest.mark.parametrize(
    "text",
    [
        GOOD.replace("given: {a: 6, b: 2}", "given: {<<: {a: 1, b: 2}, a: 6}"),
        GOOD.replace("Halving", "Halving  # a comment"),
        GOOD.replace("answer: a/b", "answer: solve(sqrt(x) = 2 - x, x)*a/b"),
        "title: Code\nrule: SGD\nquestion: Write it.\nparts:\n  code: {ask: Now., function: sgd, "
        "trials: {given: {eta: 0.5}, gradients: [1, 3]}}\n",
    ],
    ids=["merge", "comment", "false root", "case and list"],
)
def test_what_authors_may_well_write_is_read(make_pack, text):
    assert verify(make_pack({"a.yaml": text}), variants=2) == []


BROKEN = {
    "missing given": (GOOD.replace("by {{b}}", "by b"), 8, '"b", which is never shown'),
    "missing default": (
        GOOD.replace("a/b", "b*step_1").replace("vary", "rule: sgd\ngradients: a\n#"),
        10,
        '"eta", which is never shown',
    ),
    "no shape": (GOOD.replace("answer: a/b", "answer: [a, b]"), 8, '"shape: [2]"'),
    "name": (GOOD.replace("answer: a/b", "answer: a/z"), 8, '"z"'),
    "zero": (
        GOOD.replace("[2, 4]", "[2, 0]").replace("share >", "a >").replace("share <", "a <"),
        3,
        "divides by zero",
    ),
    "infinite": (GOOD.replace("answer: a/b", "answer: limit(a*t)"), 8, "no finite"),
    "cut": (GOOD.replace("by {{b}}.", "by {{b}} from box #3"), 4, "ends this text at the #"),
    "twins": (GOOD.replace('"Yes"', '"{{b}}"').replace('"No"', '"4"'), 12, "reads just as"),
    "two": (GOOD.replace("share <= 1", "share > 0"), 12, "2 right options"),
    "none": (GOOD.replace("share > 1", "share > 9"), 12, "no right options"),
    "variant": (GOOD.replace("share > 1", "share = 3"), 12, "In variant"),
    "hint": (GOOD.replace("Think of sharing.", "It is {{a/b}}."), 9, "holds the answer"),
    "working": (GOOD.replace("share = a/b", "share = a*b"), 17, "is false"),
    "prose": (GOOD.replace("{{b}}", "{{q}}"), 4, '"q"'),
    "circle": (GOOD.replace("answer: a/b", "answer: share + 1"), 8, "in terms of itself"),
    "rule": (PROOF.replace("adagrad", "adagard"), 2, 'Did you mean "adagrad"'),
    "claim": (PROOF.replace("G_t = t*c^2", "G_t - G_(t-1) = c^2"), 9, "results alone"),
    "asserted": (PROOF, 10, "Unroll the rule"),
    "model": (PROOF.replace("model: G_t = t*c^2", "model: G_t = t*c"), 10, "marked incorrect"),
    "typo": (GOOD.replace("{{b}}", "{{bb}}"), 4, '"bb"'),
    "unused": (GOOD.replace("b: 2}", "b: 2, c: 1}"), 2, "Nothing uses"),
    "range": (GOOD.replace("6..9", "6-9"), 3, "two dots"),
    "braces": (GOOD.replace("{{b}}", "{b}"), 4, "double the braces"),
    "colon": ("id: 'card:x'\n" + GOOD, 1, "colon"),
    "blank": (GOOD.replace("Halving", "' '"), 1, "missing or empty"),
    "spaced": (
        GOOD.replace("hints: Think of sharing.", "slips: {a b: {answer: a, say: No.}}"),
        9,
        "without spaces",
    ),
    "figures/lost": ("title: T\nsteps: 3\npanels: {y: y, curves: {c: zork}}", 3, '"zork"'),
    "rules/far": ("steps: {x_99999999: 1}", 1, "at a step"),
    "stray": (GOOD.replace("    options:", "    precision: 2\n    options:"), 12, "means nothing"),
    "twin": ("id: hint\n" + GOOD, 1, "is repeated"),
}


def test_every_problem_is_reported_at_once_with_its_line(make_pack):
    problems = verify(make_pack({f"{k}.yaml": text for k, (text, _, _) in BROKEN.items()}), 5)
    for name, (_, line, says) in BROKEN.items():
        own = [(p.line, p.message) for p in problems if p.file == f"{name}.yaml"]
        assert any(at == line and says in message for at, message in own), (name, own)


@pytest.mark.parametrize("wrong", ["a*b", "a/b + 1/1000000"])
def test_a_reference_that_disagrees_with_the_numeric_run_is_caught(make_pack, wrong):
    pack = make_pack({"a.yaml": GOOD})
    ((digest, entry),) = pack.compiled.entries.items()
    formulas = msgpack.decode(entry.formulas) | {"a/b": wrong}
    pack.compiled.entries[digest] = replace(entry, formulas=Raw(msgpack.encode(formulas)))
    pack = Pack(pack.folder, pack.compiled)
    assert "running the rule gives 3" in verify(pack, 0)[0].message

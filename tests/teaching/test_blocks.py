import pytest

from tutor import check, show
from tutor.cli.views import figure_as_text
from tutor.teacher.worksheet import worksheet_blocks
from tutor.teaching.markdown import markdown
from tutor.teaching.markdown import page as as_a_page
from tutor.teaching.prose import filled_passage

EXERCISE = """
    title: T
    given: {a: 3}
    question: |
      Read this.

      | t | `|g|` |
      |---|---|
      | 1 | {{a}} *x* |

      ```python
      for t in range({{a}}):
          s = `t` * 2  # <b>
      ```
    parts: {p: {ask: A, answer: a}}
"""


def test_a_table_and_code_are_kept_in_the_terminal_and_on_a_worksheet(make_pack):
    pack = make_pack({"x.yaml": EXERCISE})
    code = "for t in range(3):\n    s = `t` * 2  # <b>"
    assert "t  |g|\n1  3 *x*" in show("x", pack=pack).question
    assert code in show("x", pack=pack).question
    sheet = as_a_page(
        worksheet_blocks(pack, [pack.variant("x")], "questions", figure_as_text, "Sheet")
    )
    assert "| t | $\\left\\vert{}g\\right\\vert{}$ |\n|---|---|\n| 1 | $3$ \\*x\\* |" in sheet
    assert f"\n\n```\n{code}\n```\n\n" in sheet


def test_a_figure_is_drawn_on_a_worksheet_without_giving_its_curves_away(pack):
    sheet = as_a_page(
        worksheet_blocks(pack, [pack.variant("3.17")], "questions", figure_as_text, "Sheet")
    )
    figure = sheet.split("```")[1]
    assert "4444" in figure
    assert "AdaGrad" not in figure


def test_a_slips_words_may_hold_mathematics(make_pack):
    exercise = "title: T\nquestion: Q\nparts: {p: {ask: A, answer: 2, slips: {s: {answer: 3}}}}"
    slips = "s: {title: s, say: 'It is `eta*a` or `(`.'}"
    (marked,) = check("x", 3, pack=make_pack({"x.yaml": exercise, "slips.yaml": slips})).parts
    assert marked.feedback == "It is η·a or (."


@pytest.mark.parametrize(
    ("typed", "shown", "on_paper"),
    [
        ("f(x)", "f(x)", "{f(x)}"),
        ("2*L(theta)", "2·L(θ)", r"2\,{L(\theta )}"),
        ("E[g^2]", "E[g²]", "{E[g{}^{2}]}"),
        ("∇f", "∇f", r"{\nabla f}"),
        ("∂L/∂x", "∂L/∂x", r"{\partial L/\partial x}"),
        ("E[t-1]", "Eₜ₋₁", "E_{t - 1}"),
    ],
)
def test_functions_and_derivatives_in_backticks_stay_as_written(pack, typed, shown, on_paper):
    text = filled_passage(f"`{typed}`", pack.variant("2.2"))
    assert (text, markdown(text)) == (shown, f"${on_paper}$")


def test_a_matrix_power_in_a_text_is_not_marked_as_entry_by_entry(pack):
    assert "M·R^(−1/2)" in show("5.18", pack=pack).question


def test_a_large_whole_number_is_rounded_when_the_author_asks(pack):
    assert filled_passage("{{16032016 to 2 digits}}", pack.variant("2.2")) == "16000000"

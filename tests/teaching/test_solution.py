import pytest

from tutor import reveal
from tutor.teacher.worksheet import worksheet_blocks
from tutor.teaching.markdown import page as as_a_page
from tutor.teaching.passage import Passage
from tutor.teaching.question import drawing
from tutor.teaching.solution import solution
from tutor.teaching.working import line_of_working


@pytest.mark.parametrize(
    ("exercise", "work", "line"),
    [
        ("2.2", "E_2", "E₂ = ρ·E₁ + (1 − ρ)·g₂² = 0.9·0.4 + (1 − 0.9)·2² = 0.76"),
        ("4.1", "rate", "rate₁ = η/(√E₁ + ε) = 0.1/(√10.9 + 0) ≈ 0.0302891"),
        ("2.1", "step1", "step₁ = rate₁·g₁ = 1/6·3 = 0.5"),
        ("3.1", "rate_t", "rateₜ = η/(√Gₜ + ε) = η/(√(t·c²) + 0) = η/(c√t)"),
        ("2.3", "B.G_1", "B:  G₁ = G₀ + g₁² = 0 + 0.01² = 0.0001"),
        ("C7", "ratio", "ratio = rare/frequent = 0.5/0.005 = 100"),
    ],
)
def test_working_shows_the_rule_the_substitution_and_the_value(pack, exercise, work, line):
    assert Passage(line_of_working(work, pack.variant(exercise))) == line


@pytest.mark.parametrize(
    ("exercise", "figure"), [("3.1", 1), ("3.2", 1), ("C3", 1), ("4.1", 2), ("C6", 2)]
)
def test_solutions_hold_their_figures(pack, exercise, figure):
    titles = [step.figure.title for step in solution(pack.variant(exercise)) if step.figure]
    assert [title[:8] for title in titles] == [f"Figure {figure}"]


def test_a_figure_is_drawn_from_the_variants_own_numbers(pack):
    variant = pack.variant("4.1", 3)
    gradient, rate = (plot.curves[0] for plot in drawing("spike", variant).plots)
    assert max(gradient.ys) == variant.given["g_1"]
    assert rate.ys[rate.xs.index(1)] == pytest.approx(float(variant.value("rate").value))


def test_a_notebook_shows_the_same_solution_as_a_worksheet(pack):
    sheet = as_a_page(
        worksheet_blocks(pack, [pack.variant("C7")], "solutions", lambda figure: "", "Sheet")
    )
    on_paper, in_notebook = (
        text.split("### Solution")[1].split("### Answers")[0]
        for text in (sheet, reveal("C7", pack=pack)._repr_markdown_())
    )
    assert "*Lesson.*" in in_notebook
    assert in_notebook == on_paper

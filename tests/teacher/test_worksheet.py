from markdown_it import MarkdownIt

from tutor.cli.views import figure_as_text
from tutor.teacher.worksheet import worksheet_blocks
from tutor.teaching.markdown import escaped
from tutor.teaching.markdown import page as as_a_page


def test_a_sheet_has_its_variant_and_no_answers_and_the_key_has_them(pack):
    variant = pack.variant("2.2", 17)
    sheet, key = (
        as_a_page(worksheet_blocks(pack, [variant], solutions, figure_as_text, "Sheet"))
        for solutions in ("questions", "solutions")
    )
    answer = f"**E2:** ${float(variant.value('E2').value):g}$"
    assert "--variant 17" in sheet
    assert rf"$\rho = {variant.given['rho']}$" in sheet
    assert answer in key
    assert "Answers" not in sheet


def test_an_authors_text_stays_text():
    for text in (
        "<script>x</script> *a* _b_ [c](d) ![e](f) &amp; `g` \\input{h}",
        "# i",
        "1. j",
        "- k",
    ):
        (inline,) = [t for t in MarkdownIt().parse(escaped(text)) if t.type == "inline"]
        assert [(token.type, token.content) for token in inline.children] == [("text", text)]
    assert escaped("$5 or $6\x1b") == r"\$5 or \$6 "

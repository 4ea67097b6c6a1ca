"""homework.html in a real browser. Without Playwright and Chromium, these tests are skipped."""

import os
import shutil
from zipfile import ZipFile

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
if not os.environ.get("TUTOR_NEEDS_BROWSER"):  # .ci/run sets it, so that it cannot skip them
    pytest.importorskip("playwright")
    if not CHROMIUM:
        pytest.skip("Chromium is not installed.", allow_module_level=True)

HOSTILE = '</script><img src=x onerror="document.title=1"> & <b>'
ROSTER = [
    ["Name", "Email", "ID"],
    ["Ann Lee", "ann@example.org", "0042"],
    ["Zoë Ng", "zoë@example.org", "77"],
    ["Cy Fox", "cy@example.org", "78"],
]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    context = browser.new_context(offline=True)
    page, errors = context.new_page(), []
    page.set_default_timeout(20_000)
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert errors == []


def sign_in(page, homework, name):
    if page.url == "about:blank":
        page.goto((homework.folder / "homework.html").as_uri())
    page.locator("#student").fill(name)
    page.keyboard.press("Enter")
    page.locator("#homework:visible, #not-found:not(:empty)").wait_for()


def sign_out(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Not you?").click()


def answer(page, part, text):
    group = page.locator(f'[data-part="{part}"]')
    kind = group.get_attribute("data-kind")
    if kind in ("choice", "select"):
        for letter in text.split(", "):
            group.locator(f'[value="{letter}"]').check()
    elif kind == "match":
        for place, pair in enumerate(text.split()):
            group.locator("select").nth(place).select_option(pair)
    else:
        group.get_by_role("textbox").fill(text)


def reload(page):
    page.reload()
    page.locator("#homework").wait_for()


def save(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my answers").click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def test_two_students_answer_reload_and_save_and_their_files_are_marked(homework, page):
    homework.assign(ROSTER, ["2.2", "1.1", "1.7", "3.18", "2.13"], due="5 March")
    (_, *parts), ann, zoe, _ = homework.rows("key.csv")
    sign_in(page, homework, " ANN@example.org ")
    assert "Due: 5 March" in page.inner_text("main")
    for part, text in zip(parts, ann[1:], strict=True):
        answer(page, part, text.removeprefix("'"))
    reload(page)
    assert f"{len(parts)} of {len(parts)}" in page.inner_text("#answered")
    files = [save(page, homework.root)]

    sign_out(page)
    sign_in(page, homework, "77")
    assert f"0 of {len(parts)}" in page.inner_text("#answered")
    answer(page, "2.2 E1", f"First I square the gradient.\nE_1 = {zoe[1]}")
    answer(page, "2.2 E2", "-5")
    reload(page)
    files.append(save(page, homework.root))

    with ZipFile(homework.root / "submissions.zip", "w") as archive:
        for file in files:
            archive.write(file, file.name)
    graded = homework.grade(homework.root / "submissions.zip")
    total = f"{graded.students[0].out_of:g}"
    assert f"It is worth {total} marks" in page.inner_text("main")
    assert [[row[1], row[-1]] for row in homework.rows("gradebook.csv")[1:]] == [
        ["ann@example.org", total],
        ["zoë@example.org", "1"],
    ]


@pytest.mark.parametrize(
    ("typed", "is_found"),
    [("zoe@example.org", True), ("ZOË@example.org", True), ("42", True), ("43", False)],
)
def test_a_student_is_found_however_they_type_themselves(homework, page, typed, is_found):
    homework.assign(ROSTER)
    sign_in(page, homework, typed)
    assert page.is_visible("#homework") == is_found
    assert ("cannot find" in page.inner_text("#not-found")) != is_found


def test_names_titles_and_answers_stay_text(homework, page):
    homework.assign([["Name"], [HOSTILE], ["Ann Lee"]], ["2.2"], title=HOSTILE, due=HOSTILE)
    sign_in(page, homework, HOSTILE)
    answer(page, "2.2 E1", HOSTILE)
    reload(page)
    assert page.inner_text("main").count(HOSTILE) == 3
    assert (page.title(), page.locator("img, b").count()) == (HOSTILE, 0)

    homework.grade(save(page, homework.root))
    page.goto(next((homework.folder / "feedback").glob("001*.html")).as_uri())
    assert page.inner_text("main").count(HOSTILE) == 3
    assert (page.title(), page.locator("img, b, script").count()) == (HOSTILE, 0)


def test_the_keyboard_alone_is_enough(homework, page):
    homework.assign(ROSTER, ["2.2"])
    sign_in(page, homework, "78")
    page.keyboard.press("Tab")  # past "Not you?"
    for text in homework.right_answers()["cy@example.org"]:
        page.keyboard.press("Tab")
        page.keyboard.type(text)
    page.keyboard.press("Tab")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    download.value.save_as(homework.root / "cy.json")
    assert homework.scores(homework.root / "cy.json") == [None, None, 2]


def test_a_second_tab_does_not_undo_the_first(homework, page):
    homework.assign(ROSTER, ["2.2"])
    other = page.context.new_page()
    for tab in (page, other):
        sign_in(tab, homework, "78")
    answer(page, "2.2 E1", "1")
    other.get_by_text("answered 1 of 2").wait_for()
    answer(other, "2.2 E2", "2")
    reload(page)
    assert [box.input_value() for box in page.locator("textarea").all()] == ["1", "2"]

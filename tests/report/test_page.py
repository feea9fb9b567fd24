"""The page, in a browser."""

import shutil
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import sync_playwright

import wordlab
from tests.report.made_up_runs import SCRIPT
from wordlab.comparison.record import Group, GroupComparison, Passage, WordResult
from wordlab.files.atomic import write_json
from wordlab.report.analysis.run import Experiment
from wordlab.report.page.writing import write_report
from wordlab.vectors.loading import read_vectors

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")

COPIED_ROWS = """tables => tables.map(table => {
    getSelection().selectAllChildren(table.tBodies[0]);
    return getSelection().toString().trim().split("\\n").length - table.tBodies[0].rows.length;
})"""
NONE_CUT_OFF = """() => [...document.querySelectorAll(".scroll")]
    .every(box => box.scrollWidth <= box.clientWidth)"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    page = browser.new_page()
    yield page
    page.close()


@pytest.fixture(params=["english", "foreign"])
def either(request):
    return request.getfixturevalue(request.param)


def show(page, results):
    page.goto((results / "report.html").absolute().as_uri())


def sections(page):
    return page.locator("section").evaluate_all("sections => sections.map(one => one.id)")


def test_the_page_stands_alone_with_no_dead_link_and_runs_no_users_text(english, page, tmp_path):
    address = shutil.copy(english.results / "report.html", tmp_path / "alone.html").as_uri()
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda complaint: complaints.append(complaint))
    page.goto(address)

    assert [url for url in requests if not url.startswith("data:")] == [address]
    assert complaints == []
    assert page.locator("a[href]:not([href^='#'])").count() == 0
    for text in (SCRIPT, "=1+1", "null", "貓"):
        assert text in page.inner_text("#neighbours")
    assert SCRIPT in page.inner_text("#experiments")
    assert set(page.evaluate("[...document.images].map(image => image.naturalWidth > 0)")) == {True}


def test_it_fits_a_desktop_and_a_phone_and_its_tables_copy_as_rows(either, page):
    show(page, either.results)
    for width in (1280, 1100, 800, 360):
        page.set_viewport_size({"width": width, "height": 800})
        page.wait_for_function(NONE_CUT_OFF, timeout=5000)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.locator(".sentences li").nth(1).bounding_box()["y"] < 500
        if width >= 1100:
            assert set(page.locator("section:not(#groups) table").evaluate_all(COPIED_ROWS)) == {0}


def test_every_link_leads_somewhere_and_every_file_has_one(either, page):
    show(page, either.results)
    page.wait_for_selector("a[data-file][href]")
    links = [urlsplit(link) for link in page.evaluate("[...document.links].map(a => a.href)")]
    assert all(page.locator(f"#{link.fragment}").count() for link in links if link.fragment)
    linked = {Path(unquote(link.path)) for link in links}
    assert [path for path in linked if not path.is_file()] == []
    patterns = ["*.csv", "figures/*", "tables/*", "models/*/vectors.bin", "models/*/model.json"]
    assert {path for pattern in patterns for path in either.results.glob(pattern)} <= linked


def test_pretrained_vectors_and_the_best_model_stand_beside_the_baseline(english, page):
    show(page, english.results)
    assert page.locator("#neighbours th").all_inner_texts() == [
        "word",
        "baseline",
        "method positional",
        "theirs",
    ]
    assert page.locator("#neighbours img[alt^=t-SNE]").count() == 3
    assert "better" in page.locator(".findings tr", has_text="theirs").inner_text()


def test_a_users_exams_of_both_kinds_are_shown(english, page):
    show(page, english.results)
    headings = " ".join(page.locator("#exams th").all_inner_texts())
    assert "mine" in headings
    assert "rated" in headings


def test_the_lost_questions_stand_under_their_experiment(english, page):
    show(page, english.results)
    text = " ".join(page.inner_text("#experiments").split())
    assert "loses 44 questions and gains 0: \N{MINUS SIGN}44 net" in text
    assert "family 506 44 0 he" in text


def test_without_english_the_page_is_about_the_corpus(foreign, page):
    show(page, foreign.results)
    assert sections(page) == [
        *["findings", "lookup", "experiments", "neighbours", "groups", "corpora", "errors"],
        *["vocabulary", "method"],
    ]
    assert "95% of the articles" in page.inner_text(".lead")
    assert "cloze" in page.inner_text(".sentences")
    assert "Google" not in " ".join(page.locator("section:not(#method)").all_inner_texts())
    assert "not in the vocabulary" not in page.inner_text("#neighbours")
    assert page.locator("#neighbours tbody tr").count() == 8
    assert "trust" not in page.inner_text("main")


def test_two_corpora_show_their_neighbours_side_by_side(foreign, page):
    show(page, foreign.results)
    headings = page.locator("#corpora .lists th").all_inner_texts()
    assert headings == ["word", "big/train.txt", "small/train.txt"]


def test_a_run_that_only_compares_corpora_opens_with_their_words(english, page, tmp_path):
    corpora = english.run.experiments[3]
    changes = {"experiments": [corpora], "trained": corpora.models, "configured_baseline": None}
    write_report(replace(english.run, **changes, pretrained=[]), tmp_path)
    show(page, tmp_path)
    assert sections(page)[:3] == ["lookup", "groups", "findings"]
    assert "wörter30" in page.locator(".sentences").first.inner_text()
    page.fill("#lookup-input", "Wörter30")
    assert "differs beyond chance" in page.inner_text("#lookup-answer")
    assert page.locator("#lookup dt").all_inner_texts() == ["big 7 times", "small 8 times"]


def test_passages_and_labels_stay_text_in_the_page_and_its_files(english, page, tmp_path):
    formula, names = "=1+1", [SCRIPT, "@home"]
    passage = Passage(f"{formula} {SCRIPT} </p>", len(formula) + 1, -5, f"{SCRIPT}, row 1")
    word = WordResult(SCRIPT, 0.5, 0.001, True, None, dict.fromkeys(names, 9))
    word = replace(word, neighbours={SCRIPT: [formula]}, passages={n: [passage] for n in names})
    groups = [Group(name, 5, 50, None) for name in names]
    found = GroupComparison("t", SCRIPT, "row", False, 1, 1, groups, [], [SCRIPT], [word])
    write_json(tmp_path / "found.json", found.to_json())
    manifest = english.run.manifest | {"comparisons": [tmp_path / "found.json"]}
    write_report(replace(english.run, manifest=manifest), tmp_path)
    show(page, tmp_path)
    assert page.inner_text(".passage") == f"{passage.text} ({passage.source})"
    assert page.locator("#groups script").count() == 0
    assert f",'@home,'{passage.text}," in (tmp_path / "tables/passages.csv").read_text("utf-8")


def test_a_typed_word_gets_its_count_and_neighbours(english, page):
    show(page, english.results)
    models = [english.run.baseline.first, english.run.experiments[0].models[2]]
    for typed, word, count in [(" KING", "king", 11), (SCRIPT, SCRIPT, 2), ("null", "null", 2)]:
        page.fill("#lookup-input", typed)
        assert page.locator("#lookup dt").all_inner_texts() == [
            f"baseline {count} times",
            f"method positional {count} times",
        ]
        assert page.locator("#lookup dd").all_inner_texts() == [
            ", ".join(near for near, _ in read_vectors(model.vectors).neighbours(word))
            for model in models
        ]
    page.fill("#lookup-input", "quee")
    assert "is not among the words" in page.inner_text("#lookup-answer")
    page.click("#lookup-answer button")
    assert page.input_value("#lookup-input") == "queen"
    page.fill("#lookup-input", "constructor")
    assert "is not among the words" in page.inner_text("#lookup-answer")


def test_the_top_has_the_line_that_loads_the_best_model(english, page):
    show(page, english.results)
    loaded = eval(page.inner_text(".loading code"), {"wordlab": wordlab})
    best = english.run.experiments[0].models[2]
    assert (loaded.matrix == read_vectors(best.vectors).matrix).all()
    assert best.name in page.inner_text(page.locator(".loading a").first.get_attribute("href"))


def test_one_model_led_by_a_users_pairs(english, page, tmp_path):
    baseline = english.run.baseline.first
    run = replace(
        english.run,
        experiments=[Experiment("only", [], [baseline])],
        trained=[baseline],
        pretrained=[],
        chosen_exam="rated",
        on_starter=True,
        manifest=english.run.manifest | {"comparisons": []},
    )
    write_report(run, tmp_path)
    show(page, tmp_path)
    assert "rated" in page.inner_text(".sentences")
    assert "starter corpus" in page.inner_text("header")
    assert "Only the baseline was trained" in page.inner_text("#findings")
    assert not {"experiments", "corpora"} & set(sections(page))

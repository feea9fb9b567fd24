import csv
import re
import subprocess
from itertools import combinations

import numpy as np
import pytest

from tests.report.made_up_runs import SCRIPT
from wordlab.report.figures import drawing
from wordlab.report.page.exhibits import Exhibits
from wordlab.score.questions import google_exam, read_exam

# What the docs of 0.1.0 promise of any run with experiments.
TABLES = """differences categories-google size-and-time loss errors errors-baseline measures corpora
vocabulary removed-words neighbours-baseline baseline-settings models environment questions-words"""
FIGURES = "categories-google accuracy-by-size"


def test_the_released_files_exist_whichever_exam_leads(english, foreign):
    wanted = [f"tables/{name}.csv" for name in TABLES.split()]
    wanted += [f"figures/{name}.{kind}" for name in FIGURES.split() for kind in ("png", "svg")]
    for results in (english.results, foreign.results):
        assert [name for name in wanted if not (results / name).is_file()] == []
    wanted = [
        "tables/exam-mine.csv",
        "figures/categories-mine.png",
    ]
    wanted += ["figures/tsne-family-baseline.png", "figures/tsne-family-theirs.png"]
    assert [name for name in wanted if not (english.results / name).is_file()] == []


def test_no_cell_is_a_formula(english):
    cells = set()
    for file in english.results.glob("tables/*.csv"):
        cells.update(*csv.reader(file.read_text("utf-8").splitlines()))
    assert {"'=1+1", "null", SCRIPT} <= cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]


def test_decimals_are_even(english):
    for column in ("accuracy", "coverage", "difference"):
        cells = [row[column] for row in english.table("differences")]
        assert all(re.fullmatch(r"-?\d+\.\d\d", cell) for cell in cells), cells


def test_googles_questions_are_written_as_the_courses_csv(english):
    file = english.results / "tables/questions-words.csv"
    assert file.read_text("utf-8").splitlines()[:2] == [
        "Question,Category,SubCategory",
        "Athens Greece Baghdad Iraq,Semantic,: capital-common-countries",
    ]
    assert read_exam(file).questions == google_exam().questions


def test_errors_are_split_and_traced_to_their_filter(english):
    errors = {row["label"]: row for row in english.table("errors")}
    stopped = errors["stopwords stop.txt"]
    assert stopped["unknown_word"] == "44"
    assert sum(int(stopped[key]) for key in ("right", "top_5", "wrong")) == 19_544 - 44
    removed = {"label": "stopwords stop.txt", "cause": "stop words", "questions": "44"}
    assert english.table("removed-words") == [removed | {"words": "he"}]


def test_a_filters_lost_questions_are_given_by_category(english):
    family, total = english.table("lost-questions")
    assert (family["category"], family["lost"], family["words"]) == ("family", "44", "he")
    assert (total["category"], total["gained"], total["net"]) == ("all", "0", "-44")


def test_categories_have_verdicts_of_their_own(english):
    rows = english.table("category-differences-google")
    glove = {row["category"]: row["verdict"] for row in rows if row["label"] == "method glove"}
    assert len(glove) == 2 + 14
    assert (glove["semantic"], glove["gram8-plural"]) == ("better", "worse")


def test_a_saved_figure_names_its_model_and_has_its_legend(english):
    def texts(name):
        svg = (english.results / f"figures/{name}.svg").read_text("utf-8")
        return " ".join(re.findall(r">([^<]+)</text>", svg))

    assert all(text in texts("tsne-family-method-positional") for text in ("positional", "female"))
    assert "100%" in texts("accuracy-by-size")


def test_a_model_with_no_epochs_has_no_losses(english):
    labels = {row["label"] for row in english.table("loss")}
    assert "method glove" in labels
    assert "method positional" not in labels


def test_neighbours_come_with_their_counts(english):
    king = next(row for row in english.table("neighbours-baseline") if row["word"] == "king")
    assert (king["count"], king["neighbour_count"]) == ("11", "2")
    assert english.table("neighbours-theirs")[0]["count"] == ""


def test_a_png_has_the_words_of_a_script_for_which_a_font_is_installed():
    if not subprocess.run("fc-list :lang=zh", shell=True, capture_output=True).stdout:
        pytest.skip("needs a Chinese font")
    exhibits = Exhibits()
    with drawing.report_style():
        for word in ("貓", "狗"):  # as boxes, they would look the same
            exhibits.figure(word, drawing.canvas(word)[0])
    assert exhibits.files["figures/貓.png"] != exhibits.files["figures/狗.png"]


def test_labels_of_crowded_points_do_not_overlap():
    points = np.random.default_rng(0).normal(0, 0.1, (20, 2))
    _, axes = drawing.canvas("", 5.8, 5.8)
    axes.set(xlim=(-1, 1), ylim=(-1, 1))
    drawing.label_points(axes, points, [f"word {n}" for n in range(20)])
    boxes = [text.get_window_extent() for text in axes.texts]
    assert len(boxes) == 20
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))

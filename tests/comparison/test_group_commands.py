import csv
import json
from pathlib import Path

import numpy as np
import pytest

from tests.comparison.made_up_texts import documents, exchanged, plain_documents, written
from wordlab.cli import main
from wordlab.comparison.collection import sampled
from wordlab.comparison.excerpts import Excerpts
from wordlab.comparison.labels import by_label, by_range
from wordlab.corpus.documents import Document

LATE = np.arange(60) >= 30
TEXTS = written(exchanged(plain_documents(60), LATE, np.array([3, 5])))


@pytest.fixture(autouse=True)
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    parties = ["Red"] * 28 + ["", "Lone"] + ["Blue"] * 30
    texts = [*TEXTS[:-1], f"{TEXTS[-1]}. Then she said: \x1b[1m“SELDOM, if ever!” W3 w5."]
    rows = zip(range(1900, 1960), parties, ["x"] * 60, texts, strict=True)
    with Path("t.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("year", "party", "same", "body"), *rows])


def run(capsys, line):
    main(line.split())
    return capsys.readouterr().out


def test_the_list_names_what_is_left_out_and_what_is_cut(capsys):
    found = json.loads(run(capsys, "compare t.csv --by party --json -n 3 text_column=body"))
    first, second, third = found["words"]
    assert {first["word"], second["word"]} == {"w3", "w5"}
    assert first["changed"] is True
    assert first["p"] < 0.001
    assert first["change"] > 2 * third["change"]
    assert list(first["counts"]) == ["Red", "Blue"]
    text = run(capsys, "compare t.csv --by Party -n 1 text_column=body")
    assert "No verdict on Lone: it has 1 row, and a verdict needs 5." in text
    assert "since the label is empty: 1 text." in text
    assert f"{first['word']}    {first['change']:.2f}*" in text
    assert f"-n {found['changed']} lists them all" in text


def test_a_named_word_has_its_course(capsys):
    text = run(capsys, "compare t.csv --by year --edges 1915 1930 --word w3 text_column=body")
    heading, _, start, _, last = text.split("\n\n")[-1].splitlines()
    assert heading.startswith("w3: differs beyond chance (change 0.")
    assert "(the start)" in start
    assert float(last.split("(")[1].split()[0]) > 0


def test_passages_are_as_written_with_their_source(capsys):
    text = run(capsys, "passages t.csv --word seldom --by party text_column=body")
    assert text.splitlines()[0] == "seldom in Blue: 1 of 1 use"
    assert "[1m“*SELDOM*, if ever!”\n    (t.csv, row 60)" in " ".join(text.split("\n  ", 1))
    assert "\x1b" not in text


def test_typical_passages_come_first_and_from_several_documents(capsys):
    """In a fifth of the late documents, the word keeps its early use."""
    rows = exchanged(plain_documents(60), LATE & (np.arange(60) % 5 > 0), np.array([3, 5]))
    for name, some in ("early.txt", rows[:30]), ("late.txt", rows[30:]):
        Path(name).write_text("\n".join(written(some)))
    found = json.loads(run(capsys, "passages early.txt late.txt --word w3 --by file -n 8 --json"))
    late = [one for one in found["passages"] if one["group"] == "late.txt"]
    lines = {int(one["source"].removeprefix("late.txt, line ")) - 1 for one in late}
    assert len(lines) == 8
    assert all(line % 5 for line in lines)
    assert {one["text"][one["start"] : one["end"]] for one in late} == {"w3"}


def test_the_lines_of_one_file_are_shuffled_together(capsys):
    """Apart, they would pass each author's habits off as the folder's."""
    for number, row in enumerate(documents(16, 120)):
        Path("ab"[number % 2]).mkdir(exist_ok=True)
        Path("ab"[number % 2], f"{number}.txt").write_text("\n".join(written(row.reshape(60, -1))))
    found = json.loads(run(capsys, "compare a b --by folder --json"))
    assert (found["unit"], found["changed"]) == ("file", 0)
    assert [(one["name"], one["documents"]) for one in found["groups"]] == [("a", 8), ("b", 8)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("compare t.csv --by side text_column=body", r"t\.csv.* 'side'.*party"),
        ("compare t.csv --by same text_column=body", r"t\.csv, by same: every document is in one"),
        ("compare t.csv --by year text_column=body", "'1900' has 1, .* 52 others .* edges"),
        ("compare t.csv --by party --edges 5 text_column=body", "the label 'Red' is neither"),
        ("compare t.csv --by year --edges soon text_column=body", "edges: must be numbers"),
        ("compare t.csv --by party --together same text_column=body", "'Red' has 1, .* 'same'"),
        ("compare t.csv --by party --together who text_column=body", r"t\.csv.* 'who'"),
        ("compare t.csv", "without --by"),
        ("passages t.csv text_column=body", "name a word"),
        ("passages t.csv --word w33x text_column=body", "not in the text .* spellings: w33"),
    ],
)
def test_faults_are_named(capsys, line, message):
    with pytest.raises(SystemExit, match=message):
        run(capsys, line)


@pytest.mark.parametrize(
    ("text", "word", "occurrence", "settings", "expected"),
    [
        (
            "War. We ask of Mr. Lee an end to war. No more.",
            "war",
            1,
            {},
            "We ask of Mr. Lee an end to [war].",
        ),
        (
            "Never. It is a long way to the pro-war side. So",
            "war",
            0,
            {},
            "It is a long way to the pro-[war] side.",
        ),
        ("In (New York), yes", "new_york", 0, {"phrases": True}, "In ([New York]), yes"),
        ("Two Mice, one", "mouse", 0, {"lemmatize": True}, "Two [Mice], one"),
        ("我們熱愛自由。他們不懂。", "自由", 0, {}, "我們熱愛[自由]。"),
        ("so " * 99 + "war" + " on" * 99, "war", 0, {}, f"…{'so ' * 49}[war]{' on' * 49}…"),
    ],
)
def test_a_passage_is_cut_around_its_word(text, word, occurrence, settings, expected):
    passage = Excerpts(Document(text, Path("a"), "", None), settings).passage(word, occurrence)
    assert "{}[{}]{}".format(*passage.parts) == expected


def test_numbers_and_dates_are_ordered():
    assert by_label(["10", "9", "-1.5"])[:2] == (["-1.5", "9", "10"], True)
    found = by_range(["1899-12-31", "1900", "1950.5"], [1950, 1900], "t")
    assert found.names == ["below 1900", "1900 to below 1950", "from 1950"]
    assert list(found.group_of.values()) == [0, 1, 2]


def test_too_much_text_is_sampled_evenly_and_says_so():
    articles = [Document("x" * 10, Path(), "", str(number // 1000)) for number in range(2000)]
    kept, notes = sampled(articles, "t", most_characters=5000)
    assert 380 < len(kept) <= 500
    assert 0.42 < np.mean([one.group == "0" for one in kept]) < 0.58
    assert notes == ["A random 21% of t is used."]

# ruff: noqa: RUF001
import json
import runpy

import pytest

from tests.corpus.stages import DEFAULTS, sample_of, write_parts
from wordlab.corpus.tokens.tokenising import tokenise
from wordlab.errors import WordlabError
from wordlab.vocabulary.account import account
from wordlab.workflow.places import WORKFLOW


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("水獺 住在 河 裡", "english"),
        ("水獺住在河裡，每天吃魚\notter river", "letters"),
        ("นากอาศัยอยู่ในแม่น้ำ", "english"),
        ("Выдра живёт в реке, otter river", "english"),
        ("भारत एक विशाल देश है", "letters"),
    ],
)
def test_another_script_is_an_error_that_names_the_setting(tmp_path, text, rule):
    with pytest.raises(WordlabError, match=f"part_0.txt: `tokens: {rule}`.*`tokens: words`"):
        sample_of(write_parts(tmp_path, text), tokens=rule)


GERMAN = "Für uns, für alle: wir können seit covid19 mehr Wirtschaftswachstum -- gut-gemeint\n"


@pytest.mark.parametrize(
    ("rule", "share", "lost"),
    [
        ("english", "41.7%", "für (4), covid19 (2), können (2), wirtschaftswachstum (2);"),
        ("letters", "16.7%", "covid19 (2), wirtschaftswachstum (2);"),
    ],
)
def test_a_rule_that_loses_much_gives_the_share_and_the_words(tmp_path, rule, share, lost):
    statistics = sample_of(write_parts(tmp_path, GERMAN * 2), tokens=rule).statistics
    _, note = account(statistics, rule)
    assert f"`tokens: {rule}` drops or cuts {share} of the words, most often {lost}" in note


@pytest.mark.parametrize(("kept", "lines"), [(19, 2), (20, 1)])
def test_a_loss_is_told_from_a_twentieth_on(tmp_path, kept, lines):
    statistics = sample_of(write_parts(tmp_path, "otter, 1984 " + "river " * (kept - 1))).statistics
    told = account(statistics, "english")
    assert len(told) == lines
    assert f"1 article and kept {kept} tokens, under `tokens: english`" in told[0]


def test_the_workflows_job_tells_what_it_read_and_lost(tmp_path, monkeypatch, capsys):
    tokenise([GERMAN.encode()], ["de.txt"], 0, 1, 42, tmp_path / "part")
    places = ["--parts", str(tmp_path / "part"), "--output", str(tmp_path / "de")]
    monkeypatch.setattr("sys.argv", ["vocabulary", "--settings", json.dumps(DEFAULTS), *places])
    runpy.run_path(str(WORKFLOW / "scripts/vocabulary.py"), run_name="__main__")
    read, lost = capsys.readouterr().err.splitlines()
    assert read.startswith("de: read 1 article and kept 8 tokens")
    assert lost.startswith("de: `tokens: english` drops or cuts 41.7% of the words")

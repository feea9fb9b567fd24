import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from tests.corpus.stages import (
    contents,
    decoded,
    made_up_lines,
    plain_sample,
    sample_of,
    seeded,
    write_parts,
)
from wordlab.corpus.formats import articles
from wordlab.corpus.tokens import interning, strings, tokenising
from wordlab.errors import WordlabError
from wordlab.vocabulary import strings as sampled
from wordlab.vocabulary.account import account
from wordlab.vocabulary.removed import why_removed
from wordlab.vocabulary.stages import VOCABULARY

LINES = made_up_lines()


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(articles, "CHUNK_BYTES", 1500)
    monkeypatch.setattr(tokenising, "BATCH_BYTES", 3000)
    monkeypatch.setattr(strings, "STRINGS_IN_A_SLICE", 100)
    monkeypatch.setattr(sampled, "STRINGS_MERGED_AT_ONCE", 1)
    monkeypatch.setattr(interning, "FEW_STRINGS", 0)
    monkeypatch.setattr(interning, "SHARDS", 2)


@pytest.fixture
def parts(tmp_path):
    return write_parts(tmp_path, "\n".join(LINES[:40]), "\n".join(LINES[40:]))


def plain_words(line):
    text = line.replace("Well-known,", "well known")
    return [word for word in text.split() if word not in ("1984", "café", "the")]


@seeded
@given(ratio=st.floats(0.2, 1), min_count=st.integers(1, 6), cap=st.integers(8, 300))
def test_a_sample_equals_the_plain_loop_and_gensims_vocabulary(parts, ratio, min_count, cap):
    lines = plain_sample(LINES, ratio)
    articles = list(map(plain_words, lines))
    counts = Counter(word for article in articles for word in article)
    model = oracle.Word2Vec(vector_size=1, min_count=min_count, max_final_vocab=cap)
    model.build_vocab(articles)
    known = sorted(model.wv.index_to_key, key=lambda word: (-counts[word], word))

    [stopwords] = write_parts(parts[0].parent, "the")
    sample = sample_of(
        parts, 1, ratio=ratio, min_count=min_count, max_final_vocab=cap, stopwords=str(stopwords)
    )

    assert sample.words == known
    assert sample.counts.tolist() == [counts[word] for word in known]
    encoded = ([word for word in article if word in model.wv] for article in articles)
    assert decoded(sample) == list(filter(None, encoded))
    strings = Counter(" ".join(lines).split())
    raw_tokens = strings.total() + strings["Well-known,"]
    assert sample.statistics == {
        "articles": len(lines),
        "raw_tokens": raw_tokens,
        "tokens": counts.total(),
        "distinct_words": len(counts),
        "removed_by_token_rule": strings["1984"] + strings["café"],
        "removed_by_stopwords": strings["the"],
        "removed_by_phrases": 0,
        "removed_by_min_count": sum(n for n in counts.values() if n < min_count),
        "removed_by_max_final_vocab": sum(
            n for n in counts.values() if min_count <= n < model.effective_min_count
        ),
        "vocabulary": len(known),
        "effective_min_count": model.effective_min_count,
        "lost_share": (strings["1984"] + strings["café"]) / raw_tokens,
        "commonest_losses": sorted(
            ([word, strings[word]] for word in ("1984", "café")), key=lambda loss: -loss[1]
        ),
        "phrases": 0,
        "commonest_phrases": [],
    }


def test_a_tie_at_the_cap_goes_whole(tmp_path):
    parts = write_parts(tmp_path, "ox ox ox ox emu emu emu elk elk yak yak")
    sample = sample_of(parts, max_final_vocab=3)
    assert (sample.words, sample.statistics["effective_min_count"]) == (["ox", "emu"], 3)
    assert sample_of(parts, max_final_vocab=None).words == ["ox", "emu", "elk", "yak"]


def test_a_cap_that_bites_says_so(tmp_path):
    parts = write_parts(tmp_path, "ox ox ox ox emu emu emu elk elk yak")
    [_] = account(sample_of(parts, min_count=3, max_final_vocab=2).statistics, "english")
    _, note = account(sample_of(parts, min_count=2, max_final_vocab=2).statistics, "english")
    assert note.startswith("`max_final_vocab` leaves out the words seen under 3 times")
    assert "20.0%" in note


@pytest.mark.parametrize("changes", [{}, {"phrases": True}, {"ratio": 0.6, "max_tokens": 999}])
def test_threads_change_no_byte(parts, changes):
    one, three = (sample_of(parts, threads=n, min_count=2, **changes).folder for n in (1, 3))
    for name in VOCABULARY.files:
        assert (one / name).read_bytes() == (three / name).read_bytes()


def test_blank_lines_leave_no_trace_in_the_encoded_text(tmp_path):
    clean, spaced = write_parts(tmp_path, "\n".join(LINES), "\n" + "\n\n \n".join(LINES))
    assert contents(sample_of([clean]))[:3] == contents(sample_of([spaced]))[:3]


@seeded
@given(max_tokens=st.integers(10, 2500))
def test_max_tokens_keeps_the_lowest_draws_and_cuts_the_last_article(parts, max_tokens):
    generator = random.Random(42)
    kept, room = {}, max_tokens
    for draw, number in sorted((generator.random(), number) for number in range(len(LINES))):
        if draw < 0.6 and room:
            kept[number] = [word for word in LINES[number].split() if word != "the"][:room]
            room -= len(kept[number])

    [stopwords] = write_parts(parts[0].parent, "the")
    sample = sample_of(
        parts, ratio=0.6, tokens="whitespace", stopwords=str(stopwords), max_tokens=max_tokens
    )

    assert decoded(sample) == [words for _, words in sorted(kept.items()) if words]
    assert sample.statistics["articles"] == len(kept)
    assert sample.statistics["tokens"] == sample.counts.sum() == max_tokens - room


def test_max_tokens_is_never_passed_to_finish_a_compound(tmp_path):
    sample = sample_of(write_parts(tmp_path, "ox emu well-known elk"), max_tokens=3)
    assert (decoded(sample), sample.statistics["tokens"]) == ([["ox", "emu"]], 2)


@pytest.mark.parametrize(
    ("text", "changes", "cause"),
    [
        ("", {}, "there is no text"),
        ("\n \n", {}, "there is no text"),
        ("ox emu", {"ratio": 0.2}, "ratio 0.2 keeps no article"),
        ("ox ox", {}, "keeps 1 of 1 distinct words"),
        ("1 2 3", {"lemmatize": True}, "keeps 0 of 0 distinct words.*`tokens`"),
        ("ox ox emu", {"min_count": 2}, "lower `min_count`"),
        ("ox emu elk", {"max_final_vocab": 2}, "raise `max_final_vocab`"),
    ],
)
def test_too_little_to_train_on_is_an_error(tmp_path, text, changes, cause):
    with pytest.raises(WordlabError, match=f"part_0.txt: .*{cause}"):
        sample_of(write_parts(tmp_path, text), **changes)
    assert not list(tmp_path.rglob("sample/*"))


def test_each_missing_word_has_its_reason(tmp_path):
    text = "otter river " * 4 + "mice mouse mouse mouse elk elk yak the café"
    sample = sample_of(
        write_parts(tmp_path, text),
        stopwords="remove",
        lemmatize=True,
        min_count=2,
        max_final_vocab=3,
    )
    reasons = {
        "café": "token_rule",
        "The": "stopword",
        "mice": "lemmatized",
        "yak": "min_count",
        "elk": "max_final_vocab",
        "emu": "absent",
    }
    assert sample.words == ["mouse", "otter", "river"]
    assert why_removed(sample.folder, reasons) == reasons


def test_a_lemmatised_word_is_not_blamed_on_min_count_for_being_a_rare_lemma_too(tmp_path):
    text = "otter known running " * 5 + "knowns runnings"
    sample = sample_of(write_parts(tmp_path, text), lemmatize=True, min_count=5)
    assert sample.words == ["know", "otter", "run"]
    assert sample.statistics["removed_by_min_count"] == 2
    assert set(why_removed(sample.folder, ["known", "running"]).values()) == {"lemmatized"}


def test_blank_lines_draw_but_are_no_articles(tmp_path):
    lines = ["otter river", "", " \t"] * 30
    sample = sample_of(write_parts(tmp_path, "\n".join(lines)), ratio=0.5)
    assert sample.statistics["articles"] == plain_sample(lines, 0.5).count("otter river")


@pytest.mark.parametrize("text", ["the\notter\n\nswims\n", "1,2,3\n3,2,4\n"])
def test_a_file_with_one_word_on_each_line_is_an_error(tmp_path, text):
    with pytest.raises(WordlabError, match=r"part_0.txt: .*nearly all hold one word"):
        sample_of(write_parts(tmp_path, text), tokens="whitespace")

import threading

import pytest

from tests.corpus.stages import decoded, made_up_lines, sample_of, write_parts
from wordlab.api import reading
from wordlab.api.one_model import prepare
from wordlab.api.texts import interpret
from wordlab.corpus.formats import articles
from wordlab.corpus.tokens import tokenising
from wordlab.errors import WordlabError

LINES = made_up_lines()
THIRDS = ["\n".join(LINES[start : start + 40]) for start in (0, 40, 80)]


@pytest.fixture(autouse=True)
def everything_is_large(monkeypatch):
    monkeypatch.setattr(articles, "CHUNK_BYTES", 1500)
    monkeypatch.setattr(tokenising, "BATCH_BYTES", 1000)
    monkeypatch.setattr(reading, "LARGE_FILE_BYTES", 1)
    monkeypatch.setattr(reading, "SPILL_BYTES", 1000)


def read(texts, threads, known=(), **settings):
    training = prepare({"min_count": 2, **settings}, lambda: interpret(texts))
    with reading.read_sample(training.source, training.settings, threads, known=known) as found:
        return decoded(found[0]), found[0].statistics


@pytest.mark.parametrize("changes", [{}, {"ratio": 0.5}, {"max_tokens": 1500}], ids=str)
def test_one_file_and_many_give_the_same_ids_on_any_number_of_threads(tmp_path, changes):
    many, one = write_parts(tmp_path, *THIRDS), write_parts(tmp_path, "\n".join(LINES))
    sample = sample_of(one, tokens="words", min_count=2, **changes)
    for files, threads in (many, 1), (many, 2), (many, 5), (one, 3):
        assert read(files, threads, **changes) == (decoded(sample), sample.statistics)


def test_a_fault_in_a_file_that_another_thread_reads_is_an_error(tmp_path):
    files = write_parts(tmp_path, *THIRDS[:2], "\n".join(LINES * 9).encode() + b"\xff")
    with pytest.raises(WordlabError, match=r"part_2\.txt, line 1080: is not UTF-8"):
        read(files, 3)


def test_a_generator_runs_on_the_callers_thread_alone():
    threads = set()
    read((threads.add(threading.current_thread()) or line for line in LINES), 3)
    assert threads == {threading.current_thread()}


def test_known_words_are_kept_however_rare():
    texts = [["ox", "ox", "emu", "emu", "red elk", "yak"]]
    found, statistics = read(texts, 1, known=["red elk", "gnu"])
    assert found == [texts[0][:-1]]
    assert (statistics["vocabulary"], statistics["removed_by_min_count"]) == (3, 1)


def test_a_min_count_that_is_set_is_not_undone_by_the_default_cap(monkeypatch):
    monkeypatch.undo()
    items = [list(range(start, start + 10)) for start in range(0, 310_000, 10)]
    assert read(items + items[:100], 2, min_count=0)[1]["vocabulary"] == 310_000


def test_chinese_is_segmented_in_strings_and_files_but_not_in_tokens(tmp_path):
    for texts in ["每天吃很多魚"], write_parts(tmp_path, "每天吃很多魚"):
        assert read(texts, 2, min_count=1)[0] == [["每天", "吃", "很多", "魚"]]
    assert read([["每天吃", "很多魚"]], 2, min_count=1)[0] == [["每天吃", "很多魚"]]

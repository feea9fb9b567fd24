import numpy as np
import pytest

from tests.corpus.stages import decoded, made_up_lines, sample_of, write_parts
from wordlab.corpus.tokens import tokenising
from wordlab.vocabulary.splitting import split_texts


@pytest.mark.parametrize("rule", ["words", "english", "whitespace"])
def test_known_words_and_phrases_are_those_that_training_saw(tmp_path, monkeypatch, rule):
    monkeypatch.setattr(tokenising, "BATCH_BYTES", 1)
    lines = [f"{line} new york" if len(line) % 7 == 0 else line for line in made_up_lines(450)]
    lines += ["new the york new york", "new 1984 york", "new-é-york new"]
    settings = {"tokens": rule, "stopwords": "remove", "phrases": True, "min_count": 3}
    sample = sample_of(write_parts(tmp_path, "\n".join(lines)), **settings)
    assert "new_york" in sample.words

    known = split_texts(lines, settings, 2).known({w: row for row, w in enumerate(sample.words)})

    texts = np.split(np.array(sample.words)[known.ids], known.starts[1:-1])
    assert len(texts) == len(lines)
    assert [text.tolist() for text in texts if len(text)] == decoded(sample)


def test_every_text_keeps_its_place():
    split = split_texts(iter(["", "Otter\r\nriver", None, "--", "otter \ud800"]), {})
    assert split.lists() == [[], ["otter", "river"], [], [], ["otter"]]
    assert sorted(split.words) == ["otter", "river"]
    assert split.starts.tolist() == [0, 0, 2, 2, 2, 3]
    assert split_texts([], {}).lists() == []


def test_tokens_are_taken_as_they_are():
    texts = [["New York", "Ox,"], None, [7, ""]]
    assert split_texts(texts, {"tokens": "words"}).lists() == [texts[0], [], ["7", ""]]

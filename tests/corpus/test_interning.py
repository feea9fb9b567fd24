import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.corpus.stages import seeded
from wordlab.corpus.tokens import interning
from wordlab.corpus.tokens.strings import split_lines
from wordlab.corpus.tokens.workers import Workers

PIECES = st.sampled_from([*"ab \n\t\x0b\x0c\x08\x0e\x1c\0é", "abcdefg", "abcdefghijklmno"])
TEXTS = st.lists(PIECES | st.characters(codec="utf-8"), max_size=40).map("".join)


@seeded
@given(rounds=st.lists(st.lists(TEXTS, max_size=3), max_size=3), threads=st.integers(1, 3))
def test_ids_stand_for_the_strings_of_a_plain_split(monkeypatch, rounds, threads):
    monkeypatch.setattr(interning, "FEW_STRINGS", 5)
    lines = "".join(f"{text}\n" for texts in rounds for text in texts).encode().split(b"\n")[:-1]
    expected = [string.decode() for line in lines for string in [*line.split(), b""]]

    ids, lengths = [], []
    with Workers(threads) as workers:
        interner = interning.Interner(workers)
        for texts in rounds:
            splits = [split_lines(f"{text}\n".encode()) for text in texts]
            numbered = interner.intern([split.strings for split in splits])
            for split, numbers in zip(splits, numbered, strict=True):
                ids += np.take(numbers, split.ids).tolist()
                lengths += split.lengths.tolist()

    table = list(interner.strings())
    assert [table[number] for number in ids] == expected
    assert lengths == [len(line.split()) + 1 for line in lines]
    assert len(table) == len(interner) == len({"", *expected})
    assert table[interning.LINE_END] == ""

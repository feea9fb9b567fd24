import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.corpus.stages import seeded
from wordlab.corpus.tokens import hash_table, interning

# Strings that differ only in their end, on both sides of the 16 bytes that a key holds.
PIECES = st.sampled_from([*"ab \n\t\x0b\x0c\x08\x0e\x1c\0é", "abcdefg", "abcdefghijklmno"])
TEXTS = st.lists(PIECES | st.characters(codec="utf-8"), max_size=40).map("".join)


@seeded
@given(texts=st.lists(TEXTS, max_size=5))
def test_ids_stand_for_the_strings_of_a_plain_split(monkeypatch, texts):
    monkeypatch.setattr(hash_table, "FIRST_CAPACITY", 2)
    monkeypatch.setattr(interning, "_KEYS_AT_A_TIME", 3)
    blocks = [f"{text}\n".encode() for text in texts]
    lines = b"".join(blocks).split(b"\n")[:-1]
    expected = [string for line in lines for string in [*line.split(), b""]]

    interner = interning.Interner()
    ids = [number for block in blocks for number in interner.intern(block).tolist()]

    table = interner.strings().split(b"\n")[:-1]
    assert [table[number] for number in ids] == expected
    assert len(table) == len(interner) == len({b"", *expected})
    assert table[interning.LINE_END] == b""


def test_a_key_keeps_its_id_while_the_table_grows():
    batches = np.random.default_rng(0).integers(1, 600, (20, 20_000, 2), np.uint64)
    table = hash_table.HashTable()
    ids = np.array([table.ids(keys) for keys in batches])
    assert np.array_equal(table.keys[ids], batches)
    assert len(table.keys) == len(np.unique(batches[..., 0] * 600 + batches[..., 1]))

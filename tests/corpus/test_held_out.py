import random
from pathlib import Path

import pytest

from tests.corpus.stages import made_up_lines
from wordlab.corpus.tokens import held_out
from wordlab.corpus.tokens.held_out import HeldOut, read_held_out


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("limit", "value"), [("MAX_ARTICLES", 20), ("MAX_BYTES", 3000), ("MAX_BYTES", 10**9)]
)
def test_held_out_articles_have_the_highest_draws_however_they_are_split(monkeypatch, limit, value):
    monkeypatch.setattr(held_out, limit, value)
    lines = [line.encode() if at % 7 else b" " for at, line in enumerate(made_up_lines(900))]
    chance = random.Random(42)
    drawn = sorted(((chance.random(), line) for line in lines), reverse=True)
    expected = []
    for draw, line in drawn:
        has_room = sum(len(kept) for _, kept in expected) < held_out.MAX_BYTES
        if draw >= 0.95 and line.strip() and has_room and len(expected) < held_out.MAX_ARTICLES:
            expected.append((draw, line))
    for size in (900, 250):
        paths = [Path(f"{size}-{start}") for start in range(0, 900, size)]
        for path, start in zip(paths, range(0, 900, size), strict=True):
            blocks, kept = [line + b"\n" for line in lines[start : start + size]], HeldOut()
            assert list(kept.watch(blocks, 42, start)) == blocks
            kept.write(path)
        assert read_held_out(paths) == expected != []

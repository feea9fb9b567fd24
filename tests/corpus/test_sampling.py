import random
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpus.stages import (
    DEFAULTS,
    contents,
    made_up_lines,
    plain_sample,
    sample_of,
    seeded,
    write_parts,
)
from wordlab.corpus.formats.articles import article_blocks
from wordlab.corpus.tokens.sampling import Sampler, write_sample
from wordlab.corpus.tokens.tokenising import tokenise
from wordlab.vocabulary.building import build_sample
from wordlab.vocabulary.encoded import EncodedSample


@seeded
@given(
    parts=st.lists(st.lists(st.text("ab C,é", max_size=8), max_size=20), min_size=1, max_size=4),
    ratio=st.floats(0, 1),
    seed=st.integers(0, 2**40),
)
def test_samples_equal_the_plain_loop(tmp_path, parts, ratio, seed):
    parts = [[f"{line}\n" for line in lines] for lines in parts]
    expected = "".join(plain_sample([line for lines in parts for line in lines], ratio, seed))
    files = write_parts(tmp_path, *map("".join, parts))

    write_sample(chain(*map(article_blocks, files)), ratio, seed, tmp_path / "sample.txt")
    assert (tmp_path / "sample.txt").read_bytes() == expected.encode()

    apart = [Sampler(ratio, seed, sum(map(len, parts[:at]))) for at in range(len(parts))]
    kept = (
        lines
        for at, file in enumerate(files)
        for lines, _ in apart[at].sample(article_blocks(file))
    )
    assert b"".join(kept) == expected.encode()


def test_a_part_far_into_the_corpus_goes_on_with_the_same_draws(tmp_path):
    generator = random.Random(42)
    expected = [generator.random() for _ in range(1_200_003)][-3:]
    [(_, draws)] = Sampler(1, 42, 1_200_000).sample([b"a\nb\nc\n"])
    assert draws.tolist() == expected


@pytest.mark.parametrize(("ratio", "kept"), [(0.05, 280_790), (0.1, 563_148), (0.2, 1_124_733)])
def test_the_course_corpus_keeps_the_known_numbers_of_articles(tmp_path, ratio, kept):
    [part] = write_parts(tmp_path, b"\n" * 5_623_655)
    assert sum(len(draws) for _, draws in Sampler(ratio, 42).sample(article_blocks(part))) == kept


@pytest.mark.parametrize("max_tokens", [None, 300])
def test_the_largest_ratio_of_the_pass_changes_nothing(tmp_path, max_tokens):
    lines = made_up_lines()
    parts = write_parts(tmp_path, "\n".join(lines[:50]), "\n".join(lines[50:]))
    alone, *shared = (
        contents(sample_of(parts, largest, ratio=0.2, min_count=2, max_tokens=max_tokens))
        for largest in (0.2, 0.5, 1)
    )
    assert shared == [alone, alone]


def test_many_files_in_one_job_equal_a_job_for_each(tmp_path):
    files = write_parts(tmp_path, *made_up_lines(20))
    tokenise(chain(*map(article_blocks, files)), ["files"], 0, 0.5, 42, tmp_path / "ids")
    build_sample([tmp_path / "ids"], DEFAULTS | {"ratio": 0.5}, tmp_path / "sample")
    assert contents(EncodedSample(tmp_path / "sample")) == contents(sample_of(files, ratio=0.5))

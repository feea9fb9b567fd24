import json

import numpy as np
import pytest
from scipy.linalg import orthogonal_procrustes

import wordlab
from wordlab.cli import main
from wordlab.comparison.changes import compare_runs
from wordlab.errors import WordlabError
from wordlab.vectors.words import WordVectors

SIZE = 3000
WORDS = [f"w{number}" for number in np.random.default_rng(0).permutation(SIZE)]
MEANINGS = np.random.default_rng(1).normal(size=(SIZE, 24))
PLANTED = list(range(10, 610, 20))


def model(text, seed=0, dimensions=24, exchanged=(), seed_noise=0.1):
    """As training would give: in axes of its own, off centre, and the noisier for rarer words."""
    rows = np.arange(SIZE)
    rows[list(exchanged)] = np.roll(exchanged, len(exchanged) // 2)
    noise = np.random.default_rng([2, text]).normal(size=MEANINGS.shape)
    random = np.random.default_rng([3, text, seed])
    matrix = MEANINGS[rows] + noise * np.geomspace(0.2, 1.5, SIZE)[:, None] + 1
    matrix += random.normal(size=MEANINGS.shape) * seed_noise
    return WordVectors(WORDS, matrix @ np.linalg.qr(random.normal(size=(dimensions, 24)))[0].T)


def found(table):
    return len(set(table.word[:30]) & {WORDS[row] for row in PLANTED})


@pytest.mark.parametrize("dimensions", [(24, 24), (24, 50), (50, 24)])
def test_exchanged_words_lead_where_plain_distance_lists_rare_ones(dimensions):
    a, b = model(1, 0, dimensions[0]), model(2, 0, dimensions[1], PLANTED)
    table = wordlab.compare(a, b, None)
    assert found(table) >= 28
    assert found(table.sort_values("distance", ascending=False)) < 20
    assert table.changed.isna().all()
    assert table[table.changed].empty
    assert table.change.is_monotonic_decreasing
    assert len(table) == table.attrs["shared"] == SIZE


def test_distances_are_those_of_plain_procrustes():
    def centred(vectors):
        units = vectors.matrix / np.linalg.norm(vectors.matrix, axis=1, keepdims=True)
        units -= units.mean(axis=0)
        return units / np.linalg.norm(units, axis=1, keepdims=True)

    a, b = model(1), model(2)
    x, y = centred(a), centred(b)
    expected = 1 - (x @ orthogonal_procrustes(x, y)[0] * y).sum(axis=1)
    table = wordlab.compare(a, b, None).set_index("word")
    assert table.distance[WORDS].to_numpy() == pytest.approx(expected, abs=1e-4)


def test_each_side_gives_its_own_neighbours():
    a, b = model(1), model(2, exchanged=PLANTED)
    for row in wordlab.compare(a, b, 3).itertuples():
        assert row.neighbours_a == [word for word, _ in a.neighbours(row.word)]
        assert row.neighbours_b == [word for word, _ in b.neighbours(row.word)]


def test_vectors_do_not_differ_from_themselves():
    table = wordlab.compare(model(1), model(1))
    assert table.change.abs().max() < 0.01


def test_seeds_show_which_word_they_move_as_far():
    unsteady = np.full((SIZE, 1), 0.1)
    unsteady[5] = 10
    a = [model(1, seed, seed_noise=unsteady) for seed in range(3)]
    b = [model(2, seed, exchanged=[10, 30], seed_noise=unsteady) for seed in range(3)]
    steady = {one.word: one.seed_distance < one.distance / 2 for one in compare_runs(a, b, 3).words}
    assert steady == {WORDS[5]: False, WORDS[10]: True, WORDS[30]: True}


def test_few_shared_words_cannot_hide_a_change_in_many_dimensions():
    random = np.random.default_rng(0)
    a = random.normal(size=(80, 8)) @ random.normal(size=(8, 300)) + random.normal(size=(80, 300))
    b = a[[1, 0, *range(2, 80)]]
    table = wordlab.compare(WordVectors(WORDS[:80], a), WordVectors(WORDS[:80], b), 2)
    assert set(table.word) == set(WORDS[:2])


def test_a_side_in_alphabetical_order_takes_its_frequencies_from_the_other():
    a, b = (
        WordVectors(sorted(WORDS), v[sorted(WORDS)]) for v in (model(1), model(2, 0, 24, PLANTED))
    )
    assert found(wordlab.compare(model(1), b)) >= 28
    with pytest.warns(UserWarning, match="alphabetical"):
        wordlab.compare(a, b)


def test_lower_case_words_meet_the_first_spelling_on_a_side_with_capitals():
    a = model(1)
    cased = WordVectors([word.upper() for word in WORDS] + WORDS, [*a.matrix, *a.matrix[::-1]])
    for sides in ((a, cased), (cased, a)):
        comparison = compare_runs(sides[:1], sides[1:])
        assert (comparison.shared, round(comparison.median_distance, 3)) == (SIZE, 0)


def test_a_zero_vector_is_not_shared():
    a, b = model(1), model(2)
    a.matrix[3] = 0
    assert compare_runs([a], [b]).shared == SIZE - 1


@pytest.mark.parametrize("shared", [0, 100])
def test_almost_no_word_in_common_is_an_error(tmp_path, shared):
    model(1).save(tmp_path / "a.bin")
    keys = [f"/c/en/{word}" for word in WORDS[shared:]] + WORDS[:shared]
    with pytest.raises(WordlabError, match=rf"a\.bin and b share only {shared} .* with '/c/en/w"):
        wordlab.compare(tmp_path / "a.bin", WordVectors(keys, MEANINGS))


@pytest.mark.parametrize(("side", "count"), [([], 30), (None, 30), ("a.bin", -1)])
def test_arguments_that_mean_nothing_are_refused(side, count):
    with pytest.raises(WordlabError, match=r"empty list|got a NoneType|count: -1"):
        wordlab.compare(side, side, count)


def test_the_command_prints_a_table_or_json(tmp_path, capsys):
    paths = [str(tmp_path / name) for name in ("a.bin", "b.vec.gz")]
    model(1).save(paths[0])
    model(2, 0, 30, [10, 30]).save(paths[1])
    main(["compare", *paths, "-n", "2", "--json"])
    first, second = json.loads(capsys.readouterr().out)["words"]
    assert {first["word"], second["word"]} == {WORDS[10], WORDS[30]}
    assert first["changed"] is None
    main(["compare", *paths])
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 5 + 2 * 30
    assert lines[5].split()[:3] == [first["word"], f"{first['change']:.1f}", "A:"]
    assert lines[6].strip() == "B: " + ", ".join(first["neighbours_b"])

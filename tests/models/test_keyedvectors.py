"""Each method is held to gensim's own answer, or to its kind of error, on random vectors."""

import inspect

import numpy as np
import pytest

from wordlab import WordlabError, WordVectors, models
from wordlab.models import KeyedVectors

SEEDS = range(25)


@pytest.fixture
def theirs():
    return pytest.importorskip("gensim.models")


class Draws:
    """Random keys and vectors. Some keys are integers, and some differ only in case."""

    def __init__(self, seed):
        self.rng = rng = np.random.default_rng(seed)
        self.size = int(rng.integers(3, 20))
        pool = [f"{case}{n}" for case in "wW" for n in range(400)] + [*range(1000, 1100)]
        self.all = [pool[at] for at in rng.permutation(len(pool))[: rng.choice([12, 40, 700])]]
        self.matrix = self.vectors(len(self.all))
        self.counts = rng.permutation(len(self.all)) + 1

    def vectors(self, count):
        scales = self.rng.uniform(0.2, 5, (count, 1))
        return (self.rng.standard_normal((count, self.size)) * scales).astype(np.float32)

    def vector(self):
        return self.vectors(1)[0]

    def one_of(self, *choices):
        return choices[self.rng.integers(len(choices))]

    def key(self):
        """Mostly a key, and now and then a row's number or an unknown key."""
        return self.one_of(*self.all[:12], *self.all[-4:], 3, "unknown")

    def keys(self, least=0):
        return [self.key() for _ in range(self.rng.integers(least, 5))]

    def words(self, count):
        return [*self.rng.permutation([key for key in self.all if isinstance(key, str)])[:count]]

    def terms(self):
        weighted = self.key(), self.rng.uniform(-2, 2)
        return self.one_of(None, self.key(), self.vector(), self.keys(), [weighted, self.vector()])

    def flag(self):
        return self.one_of(False, True)

    def filled(self, kind):
        keyed = kind(self.size)
        keyed.add_vectors(self.all, self.matrix.copy())
        for key, count in zip(self.all, self.counts.tolist(), strict=True):
            keyed.set_vecattr(key, "count", count)
        return keyed


ARGUMENTS = {
    "__contains__": lambda d: [d.one_of(d.key(), -1, 5000, None)],
    "__getitem__": lambda d: [d.one_of(d.key(), d.keys(1))],
    "__len__": lambda d: [],
    "__setitem__": lambda d: d.one_of([d.key(), d.vector()], [["new", d.key()], d.vectors(2)]),
    "__str__": lambda d: [],
    "add_vector": lambda d: ["new", d.vector()],
    "add_vectors": lambda d: [["new", d.key(), 7], list(d.vectors(3)), None, d.flag()],
    "allocate_vecattrs": lambda d: [["weight"], [d.one_of(float, int, bool)]],
    "closer_than": lambda d: [d.key(), d.key()],
    "cosine_similarities": lambda d: [d.vector(), d.vectors(4)],
    "distance": lambda d: [d.key(), d.key()],
    "distances": lambda d: [d.one_of(d.key(), d.vector()), d.keys()],
    "doesnt_match": lambda d: [[*d.words(4), "unknown"]],
    "fill_norms": lambda d: [d.flag()],
    "get_index": lambda d: [d.key(), d.one_of(None, -1)],
    "get_mean_vector": lambda d: [
        [d.key(), d.one_of(d.key(), d.vector()), d.key()],
        d.one_of(None, [1, -2.5, 0.3], [1]),
        *(d.flag() for _ in range(3)),
    ],
    "get_normed_vectors": lambda d: [],
    "get_vecattr": lambda d: [d.key(), d.one_of("count", "count", "other")],
    "get_vector": lambda d: [d.key(), d.flag()],
    "has_index_for": lambda d: [d.key()],
    "init_sims": lambda d: [d.flag()],
    "most_similar": lambda d: [
        d.terms(),
        d.one_of(None, d.vector(), [(d.words(1)[0], -0.7)]),
        d.one_of(0, 1, 10, None),
        *d.one_of([], [], [2, 9], [0, None, 7]),
    ],
    "most_similar_cosmul": lambda d: [
        d.one_of([], d.words(1)[0], d.words(2), d.words(3), [d.vector(), "unknown"]),
        *d.one_of([None, 3], [d.words(1), 3], [d.words(1), None], [[d.vector() / 99], None]),
    ],
    "most_similar_to_given": lambda d: [d.key(), d.words(4)],
    "n_similarity": lambda d: [d.keys(), d.keys()],
    "rank": lambda d: [d.key(), d.key()],
    "rank_by_centrality": lambda d: [[*d.words(4), "unknown"], d.flag()],
    "relative_cosine_similarity": lambda d: [d.key(), d.key(), 3],
    "set_vecattr": lambda d: [d.words(1)[0], *d.one_of(["count", 9], ["x", 0.5], ["x", "noun"])],
    "similar_by_key": lambda d: [d.one_of(d.key(), d.vector()), 4, d.one_of(None, 8)],
    "similar_by_vector": lambda d: [d.one_of(d.vector(), d.key()), d.one_of(4, None)],
    "similar_by_word": lambda d: [d.key()],
    "similarity": lambda d: [d.key(), d.key()],
    "sort_by_descending_frequency": lambda d: [],
    "unit_normalize_all": lambda d: [],
    "vectors_for_all": lambda d: [[*d.words(3), "unknown", *d.words(3)], True, d.flag()],
    "word_vec": lambda d: [d.key()],
    "words_closer_than": lambda d: [d.key(), d.key()],
}


def assert_same(found, expected):
    if hasattr(expected, "key_to_index"):
        for name in ("index_to_key", "key_to_index", "vectors", "expandos"):
            assert_same(getattr(found, name), getattr(expected, name))
    elif isinstance(expected, np.ndarray) and expected.dtype.kind == "f":
        assert (found.shape, found.dtype) == (expected.shape, expected.dtype)
        np.testing.assert_allclose(found, expected, rtol=2e-3, atol=2e-5)
    elif isinstance(expected, dict):
        assert_same(sorted(found.items(), key=str), sorted(expected.items(), key=str))
    elif isinstance(expected, list | tuple | np.ndarray):
        assert isinstance(found, type(expected))
        for pair in zip(found, expected, strict=True):
            assert_same(*pair)
    elif isinstance(expected, float | np.floating):
        assert found == pytest.approx(expected, rel=2e-3, abs=2e-5)
    else:
        assert found == expected


def outcome(keyed, name, arguments):
    try:
        return getattr(keyed, name)(*arguments)
    except KeyError as error:
        return KeyError, error.args
    except (ValueError, ZeroDivisionError) as error:
        return type(error)


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore:Adding single vectors")
@pytest.mark.parametrize("name", ARGUMENTS)
def test_a_method_gives_gensims_answer_and_leaves_gensims_state(theirs, name):
    answered = 0
    for draws in map(Draws, SEEDS):
        ours, other = draws.filled(KeyedVectors), draws.filled(theirs.KeyedVectors)
        arguments = ARGUMENTS[name](draws)
        expected = outcome(other, name, arguments)
        assert_same(outcome(ours, name, arguments), expected)
        other.allocate_vecattrs()  # gensim leaves this for later, after it has added keys
        assert_same(ours, other)
        answered += not (isinstance(expected, type) or "KeyError" in repr(expected)[:20])
    assert answered > len(SEEDS) / 3


@pytest.mark.parametrize("kind", ["KeyedVectors", "Word2Vec", "word2vec.LineSentence"])
def test_the_signatures_are_gensims(theirs, kind):
    def parameters(function):
        return [
            (p.name, p.default, p.kind) for p in inspect.signature(function).parameters.values()
        ]

    ours, other = (eval(kind, vars(package)) for package in (models, theirs))
    # gensim's own signatures of these say only *args, or they are for what we lack.
    names = {name for name in dir(ours) if name[0] != "_"} - {"save", "load", "word_vec", "score"}
    for name in ["__init__", *names]:
        assert parameters(getattr(ours, name)) == parameters(getattr(other, name)), name


def test_no_method_is_left_out():
    with_files = {"save", "load", "evaluate_word_analogies", "evaluate_word_pairs"}
    with_files |= {f"{verb}_word2vec_format" for verb in ("save", "load", "intersect")}
    methods = {name for name in dir(KeyedVectors) if name[0] != "_"}
    assert methods - ARGUMENTS.keys() == with_files | {"wmdistance"}  # which only says it is absent


@pytest.mark.parametrize("seed", range(6))
def test_saving_and_intersecting_leave_gensims_state(theirs, tmp_path, seed):
    draws, saved, published = Draws(seed), str(tmp_path / "kv"), str(tmp_path / "v.txt")
    WordVectors([*draws.words(5), "unknown"], draws.vectors(6)).save(published)
    both = []
    for kind in (KeyedVectors, theirs.KeyedVectors):
        draws.filled(kind).save(saved)
        both.append(keyed := kind.load(saved))
        keyed.vectors_lockf = np.ones(len(keyed), np.float32)
        keyed.intersect_word2vec_format(published, lockf=seed / 8)
    assert_same(*both)
    assert_same(*(keyed.vectors_lockf for keyed in both))


def test_rows_that_stand_ready_are_filled_in_turn(theirs):
    both = KeyedVectors(2, 3), theirs.KeyedVectors(2, 3)
    assert [[keyed.add_vector(key, [1, 2]) for key in "ab"] for keyed in both] == [[0, 1]] * 2
    assert_same(*both)


@pytest.mark.parametrize("seed", range(6))
def test_each_reads_the_others_word2vec_files(theirs, tmp_path, seed):
    draws, binary = Draws(seed), seed % 2
    headed = binary or draws.flag()
    name, vocabulary = str(tmp_path / draws.one_of("v.bin", "v.model", "v.gz")), tmp_path / "counts"
    kinds, found = [KeyedVectors, theirs.KeyedVectors], []
    for writer in kinds:
        draws.filled(writer).save_word2vec_format(name, vocabulary, binary, None, headed, "_")
        for options in ({"limit": 5}, {"fvocab": vocabulary}, {"datatype": np.float16}):
            options |= {"binary": binary, "no_header": not headed}
            found.append([reader.load_word2vec_format(name, **options) for reader in kinds])
            assert_same(*found[-1])
    assert found[1][1].index_to_key == found[4][1].index_to_key
    assert found[1][1].vectors.tobytes() == found[4][1].vectors.tobytes()


@pytest.mark.parametrize("options", [(300000, True, False), (30, True, True), (35, False, False)])
def test_the_exams_are_marked_as_gensim_marks_them(theirs, tmp_path, options):
    draws = Draws(1)
    draws.all = [f"{case}{n}" for n in range(20) for case in draws.one_of("wW", "Ww", "wv")]
    draws.matrix, draws.counts = draws.vectors(40), np.arange(40)
    ours, other = draws.filled(KeyedVectors), draws.filled(theirs.KeyedVectors)
    lines = []
    for number in range(200):
        a, b, c, d = (draws.all[2 * at] for at in draws.rng.permutation(20)[:4])
        best = other.most_similar([b, c], [a])[0][0]
        lines += [f": part{number}"] * (number % 50 == 0)
        lines.append(f"{a} {b} {c} {draws.one_of(best, d, 'unknown')}")
    (analogies := tmp_path / "q.txt").write_text("\n".join(lines))
    rated = ("{}\t{}\t{}".format(*draws.words(2), draws.rng.random()) for _ in range(50))
    (pairs := tmp_path / "p.txt").write_text("\n".join(["# rated", *rated, "w1\tunknown\t0.5"]))

    expected = other.evaluate_word_analogies(analogies, *options)
    assert ours.evaluate_word_analogies(analogies, *options) == expected
    assert 0 < expected[0] < 0.9
    assert_same(*(k.evaluate_word_pairs(pairs, "\t", "utf8", *options) for k in (ours, other)))


def test_an_edit_in_place_is_seen_at_once():
    keyed = KeyedVectors(2)
    keyed[["a", "b", "c"]] = [[1, 0], [1, 1], [0, 1]]
    assert keyed.most_similar("a", topn=1) == [("b", pytest.approx(0.5**0.5))]
    keyed.vectors[keyed.key_to_index["c"]] = [40, 30]
    assert keyed.most_similar("a", topn=1) == [("c", pytest.approx(0.8))]


def test_a_key_with_a_space_is_saved_as_text(tmp_path):
    keyed = KeyedVectors(2)
    keyed.add_vectors(["('1', '2')", "<unk>"], [[1, 0.5], [0.25, 1]], {"kind": ["edge", "none"]})
    assert keyed.get_vecattr("<unk>", "kind") == "none"
    keyed.save_word2vec_format(tmp_path / "edges.bin", write_header=False)
    assert KeyedVectors.load_word2vec_format(tmp_path / "edges.bin").key_to_index == {
        "('1', '2')": 0,
        "<unk>": 1,
    }
    with pytest.raises(WordlabError, match="holds a space"):
        keyed.save_word2vec_format(tmp_path / "edges.txt", binary=True)

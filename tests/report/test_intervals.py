"""The intervals are put through simulated exams whose true difference is known."""

from itertools import permutations

import numpy as np
import pytest
from scipy.special import ndtr

from wordlab.report.analysis.intervals import Judge, SeedSpread
from wordlab.score.analogies import pairs_and_strata
from wordlab.score.marks import Ranked, RightOrWrong
from wordlab.score.outcomes import Outcome
from wordlab.score.questions import Exam, Question, google_exam
from wordlab.score.sheets import Sheet

TRIALS = 500
STARTER_ARTICLES = [900, 2000, 1900, 300, 1000, 200]  # the questions from each


def sheet(marks, exam_id="same", **more):
    described = dict.fromkeys(["name", "title", "about", "unit", "column"], "")
    return Sheet(**described, exam_id=exam_id, columns={}, marks=marks, **more)


def marked(right, units, strata=None, **more):
    outcomes = np.where(right, Outcome.RIGHT, Outcome.WRONG).astype(np.int8)
    strata = np.zeros(len(right), np.int32) if strata is None else strata
    return sheet(RightOrWrong(outcomes, np.reshape(units, (len(right), -1)), strata), **more)


def judged(variants, baselines, method="difference"):
    new, old = list(range(len(variants))), [-1 - n for n in range(len(baselines))]
    sheets = dict(zip(new + old, [*variants, *baselines], strict=True))
    # A lone model counts as one whose seed is known to change nothing.
    recipes = [keys * 2 if len(sheets) == 2 else keys for keys in (new, old)]
    return getattr(Judge(sheets, recipes), method)(new, old)


def assert_covered(held, name, at_most=0.995):
    print(f"{name}: {np.mean(held):.1%}")
    assert 0.93 <= np.mean(held) <= at_most


def holds(found, truth):
    return found.low <= truth <= found.high


def analogies(*sizes):
    pairs = [[(f"a{c}.{n}", f"b{c}.{n}") for n in range(size)] for c, size in enumerate(sizes)]
    questions = [
        Question(a, b, c, (d,), str(category), "semantic")
        for category, members in enumerate(pairs)
        for (a, b), (c, d) in permutations(members, 2)
    ]
    return pairs_and_strata(Exam("made", questions))


class World:
    """A question is right when its stratum's level, its units' ease and the seed beat its luck.

    Each trial draws new units. Two recipes agree in part on which units are easy.
    """

    def __init__(self, units, strata, unit_spread, level=-0.5):
        self.random = np.random.default_rng(7)
        self.units, self.strata, self.unit_spread = units, strata, unit_spread
        self.level = level + (strata - strata.mean()) / 7
        self.groups = {
            key: {str(n): np.flatnonzero(numbers == n) for n in np.unique(numbers)}
            for key, numbers in {"category_places": strata, "part_places": strata % 2}.items()
        }

    def _ease(self):
        return self.random.normal(0, self.unit_spread, self.units.max() + 1)[self.units].sum(axis=1)

    def trial(self, *recipes):
        """For each recipe's skill, number of seeds and their spread, a list of sheets."""
        shared, sides = self.level + self._ease(), []
        for skill, seeds, spread in recipes:
            ease = shared + skill + self._ease()
            luck = self.random.standard_normal((seeds, len(ease)), np.float32)
            right = ease + self.random.normal(0, spread, (seeds, 1)) > luck
            more = self.groups | {"least_units": 4}
            sides.append([marked(one, self.units, self.strata, **more) for one in right])
        return sides

    def truth(self, *recipes, places=slice(None)):
        from_units = 2 * self.units.shape[1] * self.unit_spread**2
        new, old = (
            100 * ndtr((self.level[places] + skill) / np.sqrt(1 + from_units + spread**2)).mean()
            for skill, _, spread in recipes
        )
        return new - old


def test_analogies_of_googles_shape_where_taking_questions_as_independent_fails():
    world, recipes = World(*pairs_and_strata(google_exam()), 0.5), [(0.2, 1, 0), (0, 1, 0)]
    assert world.units.max() + 1 == 550
    truth, held, naive = world.truth(*recipes), [], []
    for new, old in (world.trial(*recipes) for _ in range(300)):
        held.append(holds(judged(new, old), truth))
        gaps = 100.0 * (new[0].outcomes == 0) - 100.0 * (old[0].outcomes == 0)
        naive.append(abs(gaps.mean() - truth) <= 1.96 * gaps.std() / len(gaps) ** 0.5)
    assert_covered(held, f"Google's shape ({np.mean(naive):.1%} by question)")
    assert np.mean(naive) < 0.75


@pytest.mark.parametrize(
    "recipes",
    [
        [(0.2, 1, 0.15), (0, 3, 0.15)],
        [(0.2, 2, 0.15), (0, 2, 0.15)],
        [(0.2, 3, 0.2), (0, 3, 0.07)],
    ],
    ids=["1 and 3 seeds", "2 and 2", "3 and 3 of unlike spread"],
)
def test_means_over_repeats(recipes, request):
    world = World(*analogies(12, 16, 22), 0.2)
    trials, truth = [world.trial(*recipes) for _ in range(TRIALS)], world.truth(*recipes)
    assert_covered([holds(judged(*one), truth) for one in trials], request.node.callspec.id)
    without = np.mean([holds(judged(new[:1], old[:1]), truth) for new, old in trials])
    print(f"one seed of each: {without:.1%}")
    assert without < 0.9


@pytest.mark.parametrize("level", ["parts", "categories"])
def test_all_groups_hold_at_once(level):
    world, recipes = World(*analogies(12, 12, 14, 16, 20, 20), 0.5), [(0.2, 1, 0), (0, 1, 0)]
    groups = world.groups["part_places" if level == "parts" else "category_places"]
    truths = {name: world.truth(*recipes, places=at) for name, at in groups.items()}
    held = []
    for _ in range(TRIALS):
        found = judged(*world.trial(*recipes), method=level)
        held.append(all(holds(d, truths[name]) for name, d in found.items()))
    assert_covered(held, f"{len(groups)} {level} at once")


@pytest.mark.parametrize(
    "sizes", [[900, 300, 500, 100], STARTER_ARTICLES, [*range(1, 20)] * 10], ids=len
)
def test_cloze_by_article(sizes):
    articles = np.arange(len(sizes)).repeat(sizes)[:, None]
    world = World(articles, np.arange(len(articles)) % 2, 0.15, level=-1.2)
    recipes = [(0.2, 1, 0), (0, 1, 0)]
    truth = world.truth(*recipes)
    held = [holds(judged(*world.trial(*recipes)), truth) for _ in range(TRIALS)]
    assert_covered(held, f"cloze, {len(sizes)} articles")


@pytest.mark.parametrize("pairs", [20, 150])
def test_rated_pairs(pairs):
    random, held = np.random.default_rng(7), []
    # Of normal variables with correlation r, Spearman's is 6 / pi asin(r / 2).
    truth = 600 / np.pi * (np.arcsin(0.7 / 2) - np.arcsin(0.5 / 2))
    for _ in range(TRIALS if pairs < 100 else 300):
        ratings, shared, *own = random.normal(size=(4, pairs))
        new, old = (
            sheet(
                Ranked(
                    r * ratings + ((1 - r * r) / 2) ** 0.5 * (shared + noise),
                    ratings,
                    np.ones(pairs, bool),
                )
            )
            for r, noise in zip((0.7, 0.5), own, strict=True)
        )
        held.append(holds(judged([new], [old]), truth))
    assert_covered(held, f"{pairs} rated pairs")


def test_shifts_are_those_of_leaving_out_each_unit():
    units, strata = analogies(12)
    right = np.random.default_rng(0).random(len(units)) < 0.4
    rest = np.array([100 * right[(units != unit).all(axis=1)].mean() for unit in range(12)])
    expected = (100 * right.mean() - rest) * np.sqrt(11 / 12)
    assert marked(right, units, strata).whole.shifts == pytest.approx(expected)


def test_models_are_compared_item_by_item():
    articles = np.arange(20_000) // 100
    baseline = articles % 2 == 0
    better = baseline | (np.arange(len(articles)) % 100 == 0)  # far under one's own error
    old, new = [marked(baseline, articles)], [marked(better, articles)]
    assert judged(old, old)[:3] == (0, 0, 0)
    verdicts = [judged(*sides).verdict for sides in [(old, old), (new, old), (old, new)]]
    assert verdicts == ["within noise", "better", "worse"]


def test_more_comparisons_widen_each_interval():
    new, old = World(*analogies(20, 20), 0.5).trial((0.2, 1, 0), (0, 1, 0))
    judge = Judge({"new": new[0], "old": old[0]}, [["old", "old"]])
    few, many = (judge.categories(["new"], ["old"], count)["1"] for count in (1, 10))
    assert many.low < few.low < few.points == many.points < few.high < many.high


def with_scores(*scores):
    """Every article has the same share right, so only the seeds are chance."""
    items = np.arange(20_000)
    return [marked(items % 1000 < round(10 * score), items // 1000) for score in scores]


def test_there_is_no_verdict_without_the_noise_of_training():
    sheets = dict(enumerate(with_scores(52, 50, 49, 51)))
    alone = Judge(sheets, [[0], [1]]).difference([0], [1])
    assert (alone.points, alone.verdict, alone.judged) == (pytest.approx(2), "one seed", False)
    # A spread of one point, on two degrees of freedom: 4.303 sqrt(2).
    found = Judge(sheets, [[0], [1, 2, 3]]).difference([0], [1])
    assert (found.verdict, found.high - 2) == ("within noise", pytest.approx(6.085, abs=0.001))


def test_seed_spreads_are_pooled():
    assert SeedSpread.pooled([[1, 2, 3], [10, 14], [50]]) == pytest.approx((10 / 3, 3))


def test_when_there_is_no_verdict():
    items = np.arange(1000)
    usual, unknown = marked(items % 2, items), marked(items % 2, items)
    unknown.outcomes[200:] = Outcome.UNKNOWN_WORD
    cases = {
        "barely covered": (usual, unknown),
        "too few questions": (marked(items % 2, items % 9), marked(items % 3, items % 9)),
        "too few right answers": (marked(items < 9, items), marked(items < 1, items)),
        "different exams": (usual, marked(items % 2, items, exam_id="other")),
        "no score": (sheet(None), usual),
    }
    for verdict, (new, old) in cases.items():
        found = judged([new], [old])
        assert (found.verdict, found.judged) == (verdict, False)
    assert judged([unknown], [usual]).verdict == "worse"

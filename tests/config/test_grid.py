import json
from pathlib import Path

import numpy as np
import pytest

from wordlab.config.grid import (
    EXTRA_SEEDS,
    distinctive,
    expand,
    model_settings,
    with_corpus_defaults,
)
from wordlab.errors import WordlabError
from wordlab.methods import method_for
from wordlab.workflow.places import WORKFLOW

SHIPPED = (WORKFLOW / "config.yaml").read_text()


def test_the_shipped_config_is_the_defaults_and_forces_nothing_on_a_method(load):
    grid = expand(load(SHIPPED), course=True)
    assert grid == expand(load(""), course=True)
    assert list(grid) == ["size", "architecture", "dimension", "window", "stopwords", "noise"]
    assert [model["method"] for model in grid["architecture"]] == [
        "skipgram",
        "cbow",
        "glove",
        "svd",
        "positional",
    ]
    for model in grid["architecture"]:
        assert model.items() >= method_for(model).defaults.items()


def test_a_baseline_merges_key_by_key_and_experiments_replace(load):
    other = Path("other.yaml")
    other.write_text("baseline: {window: 3, epochs: 2}\nexperiments: {mine: {seed: [1, 2]}}")
    config = load(
        SHIPPED.replace("# min_count: 5", "min_count: 9"), [other], baseline={"epochs": "4"}
    )
    assert list(config["experiments"]) == ["mine"]
    assert config["baseline"].items() >= {"min_count": 9, "window": 3, "epochs": 4}.items()
    assert list(load(SHIPPED, [other], experiments={"only": {}})["experiments"]) == ["only"]


def test_the_last_corpus_wins_wherever_it_stands(load):
    assert load("baseline: {corpus: a}", corpus="b")["baseline"]["corpus"] == ["b"]
    assert load("corpus: a", baseline={"corpus": "b"})["baseline"]["corpus"] == ["b"]


def test_lists_are_crossed_and_an_empty_experiment_is_the_baseline(load):
    grid = expand(load("experiments:\n  a: {window: [2, 3], seed: [7, 8], epochs: 1}\n  only:"))
    found = [(model["window"], model["seed"], model["epochs"]) for model in grid["a"]]
    assert found == [(2, 7, 1), (2, 8, 1), (3, 7, 1), (3, 8, 1)]
    assert [model["window"] for model in grid["only"]] == [5]


def test_a_nested_list_is_one_corpus_of_several_files(load):
    grid = expand(load("experiments: {a: {corpus: [one, [two, three]]}}"))
    assert [model["corpus"] for model in grid["a"]] == [["one"], ["two", "three"]]


def test_a_setting_that_a_method_does_not_read_is_dropped(load):
    first, second = expand(load("experiments: {a: {x_max: [10, 100]}}"))["a"]
    assert first == second


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("baseline: {engine: gensim, method: glove}", "size: engine: gensim has no method: glove"),
        ("experiments: {a: {engine: gensim, method: positional}}", "has no method: positional"),
        ("experiments: {a: {alpha: 0.00001}}", "below min_alpha"),
        ("experiments: {a: {max_n: 3}}", "below min_n"),
        (
            "experiments: {a: {seed: &n [1,2,3,4,5,6,7,8,9,10], window: *n, epochs: *n, "
            "negative: *n, vector_size: *n, min_count: *n, sample_seed: *n, x_max: *n, alpha: *n}}",
            "1,000,000,000 models, and the limit is 1,000",
        ),
    ],
)
def test_an_impossible_grid_is_refused(load, text, message):
    with pytest.raises(WordlabError, match=message):
        expand(load(text))


@pytest.mark.parametrize(
    ("course", "ratio", "tokens", "sizes"),
    [(True, 0.2, "english", [0.05, 0.1, 0.2]), (False, 0.95, "words", [0.25, 0.5, 0.95])],
)
def test_the_defaults_follow_the_corpus_and_a_set_value_wins(load, course, ratio, tokens, sizes):
    grid = expand(load(SHIPPED), course)
    assert [model["ratio"] for model in grid["size"]] == sizes
    assert (grid["noise"][0]["ratio"], grid["noise"][0]["tokens"]) == (ratio, tokens)
    model = expand(load("baseline: {ratio: 0.3, tokens: letters}"), course)["noise"][0]
    assert (model["ratio"], model["tokens"]) == (0.3, "letters")
    assert model_settings({}, "call", course).items() >= {"ratio": 1, "tokens": tokens}.items()


@pytest.mark.parametrize(
    ("experiment", "seeds"),
    [
        ("{window: [2, 3]}", [42, 43, 44] * 2),
        ("{seed: [42, 43, 44, 45]}", [42, 43, 44, 45]),
        ("{seed: [8, 7]}", [8, 7, 9]),
        ("{seed: 4294967295}", [4294967295, 0, 1]),
    ],
)
def test_repeats_add_seeds_to_those_that_an_experiment_lists(load, experiment, seeds):
    grid = expand(load(f"repeats: 3\nexperiments: {{a: {experiment}}}"))
    assert [model["seed"] for model in grid["a"]] == seeds


@pytest.mark.parametrize(
    ("text", "added"),
    [
        ("experiments: {a: {window: [2, 5]}}", [(5, 43), (5, 44)]),
        ("experiments: {a: {window: [2, 3]}}", [(2, 43), (2, 44)]),
        ("experiments: {a: {window: [2, 5]}, b: {seed: 43}}", [(5, 44)]),
        ("pretrained: [x]\nexperiments: {a: {}}", [(5, 43), (5, 44)]),
        ("experiments: {a: {window: [2, 5]}}\nrepeats: 2", []),
        ("experiments: {a: {sample_seed: [1, 2]}}", []),
        ("experiments: {a: {}}", []),
        ("", []),
    ],
)
def test_the_baseline_gets_more_seeds_only_where_a_verdict_needs_them(load, text, added):
    grid = expand(with_corpus_defaults(load(text), course=False))
    assert [(model["window"], model["seed"]) for model in grid.get(EXTRA_SEEDS, [])] == added


def test_english_stop_words_are_tried_by_default_only_on_text_known_to_be_english(load):
    assert "stopwords" in with_corpus_defaults(load(), False, starter=True)["experiments"]
    assert "stopwords" not in expand(load())


@pytest.mark.parametrize(
    ("given", "found"),
    [
        ({}, (5, 300_000)),
        ({"min_count": 1}, (1, None)),
        ({"min_count": 0}, (1, None)),
        ({"min_count": 1, "max_final_vocab": 10}, (1, 10)),
    ],
)
def test_a_min_count_that_is_set_lifts_the_default_cap(load, given, found):
    models = [model_settings(given, "call"), expand(load(SHIPPED, baseline=given))["noise"][0]]
    models += expand(load(SHIPPED, experiments={"a": given}))["a"]
    assert {(model["min_count"], model["max_final_vocab"]) for model in models} == {found}
    assert ("max_final_vocab" in distinctive(models[0])) == ("max_final_vocab" in given)


def test_groups_are_a_column_or_its_ranges_and_need_only_the_baseline(load):
    assert load()["groups"] is None
    assert load("groups: party")["groups"] == {"column": "party", "edges": []}
    config = load("groups: party", groups={"column": "year", "edges": ["1850", 1900]})
    assert config["groups"] == {"column": "year", "edges": [1850, 1900]}
    assert list(expand(config)) == ["only"]
    with pytest.raises(WordlabError, match="groups: needs `column`"):
        load("groups: {edges: [1]}")


def test_the_courses_config_leads_with_googles_questions(load):
    page = (Path(__file__).parents[2] / "docs/course.md").read_text("utf-8")
    assert load(page.split("```yaml")[1].split("```")[0])["exam"] == "google"


def test_one_models_settings_may_be_python_values():
    given = {"window": np.int64(3), "alpha": np.float32(0.05), "lemmatize": np.True_}
    given |= {"stopwords": Path("stop.txt"), "epochs": None, "max_final_vocab": None}
    plain = {"window": 3, "alpha": 0.05, "lemmatize": True, "stopwords": "stop.txt", "epochs": 5}
    found = model_settings(given, "call")
    assert json.dumps(found) == json.dumps(found | plain | {"max_final_vocab": None})


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"sg": 1}, "gensim's name, and ours is method"),
        ({"workers": 4}, "ours is threads"),
        ({"hs": None}, "there is none"),
        ({"cbow_mean": 1}, "there is none"),
        ({"max_vocab_size": 9}, "max_final_vocab"),
        ({"sentences": [["a"]]}, "first argument"),
        ({"repeats": 3}, "no setting of a model"),
        ({"window": np.arange(2)}, "must be a whole number"),
        ({"window": [2, 3]}, "must be a single value"),
        ({"alpha": 0.00001}, "below min_alpha"),
    ],
)
def test_one_models_bad_setting_is_named_with_the_way_out(given, message):
    with pytest.raises(WordlabError, match=f"^call: .*{message}"):
        model_settings(given, "call")

from pathlib import Path

import pytest

from wordlab.config.schema import SETTINGS
from wordlab.errors import WordlabError
from wordlab.methods import METHODS


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("sample", "1e-3", 0.001),
        ("sample", "0", 0.0),
        ("ratio", "7%", 0.07),
        ("ratio", ".5", 0.5),
        ("ratio", "1", 1.0),
        ("window", "010", 10),
        ("window", "'5'", 5),
        ("window", "5.0", 5),
        ("max_final_vocab", "3e5", 300000),
        ("max_final_vocab", "300,000", 300000),
        ("max_final_vocab", "300_000", 300000),
        ("max_final_vocab", "300 000", 300000),
        ("max_final_vocab", "None", None),
        ("max_tokens", "null", None),
        ("lemmatize", "Yes", True),
        ("lemmatize", "no", False),
        ("lemmatize", "de", "de"),
        ("method", "Skip-Gram", "skipgram"),
        ("stopwords", "Remove", "remove"),
        ("stopwords", "~/stop.txt", str(Path.home() / "stop.txt")),
    ],
)
def test_a_typed_value_gets_its_type(load, key, typed, value):
    found = load(f"baseline:\n  {key}: {typed}")["baseline"][key]
    assert (found, type(found)) == (value, type(value))


def test_words_that_yaml_takes_for_other_things_stay_words(load):
    config = load("report: {neighbours: [no, null, 1984, on]}\nexperiments: {2024: {}}")
    assert config["report"]["neighbours"] == ["no", "null", "1984", "on"]
    assert list(config["experiments"]) == ["2024"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("baseline: {windw: 5}", "baseline: unknown key 'windw'; the nearest valid one is window"),
        ("experiment: {}", "nearest valid one is experiments"),
        ("experiments: {a: {size: [50]}}", "experiments.a: .*valid one is vector_size"),
        ("baseline: {hierarchical: 1}", "there is no such setting"),
        ("epochs: 3", "belongs under baseline"),
        ("baseline: {memory_mb: 500}", "belongs at the top level"),
        ("baseline: {method: glvoe}", "baseline.method: .*the nearest is glove"),
        ("baseline: {window: wide}", "baseline.window: must be a whole number"),
        ("baseline: {window: 2.5}", "must be a whole number"),
        ("baseline: {window: [5, 10]}", "belongs in an experiment"),
        ("baseline: {window: }", "has no value"),
        ("baseline: {window: 101}", "must be at most 100, not 101"),
        ("baseline: {vector_size: 1e9}", "must be at most 4,096"),
        ("baseline: {ratio: 20}", "0.2 or 20%"),
        ("baseline: {ratio: 0}", "must be above 0"),
        ("baseline: {alpha: .nan}", "must be a number"),
        ("baseline: {alpha: 1e999}", "too large"),
        ("baseline:\n  ratio: 0,2", "write a fraction as 0.2"),
        ("baseline: {max_final_vocab: 300.000}", "ambiguous"),
        ("experiments: {a: {seed: [1,000]}}", "ambiguous"),
        ("experiments:\n  a:\n    min_count: 5,100", r"a list as \[5, 10\]"),
        ("experiments: {a: {window: []}}", "experiments.a.window: needs at least 1"),
        ("experiments: {}", "the baseline alone"),
        ("experiments: {window: [5, 10]}", "experiments.window: must hold `key: value` pairs"),
        ("corpus: a\nbaseline: {corpus: b}", "keep one"),
    ],
)
def test_a_bad_setting_is_named_with_the_way_out(load, text, message):
    with pytest.raises(WordlabError, match=f"^config.yaml: .*{message}"):
        load(text)


def test_the_command_line_gives_strings_and_is_named_in_faults(load):
    config = load(baseline={"ratio": "0.5", "lemmatize": "false"}, memory_mb=512, corpus=2024)
    assert config["memory_mb"] == 512
    assert config["baseline"].items() >= {"ratio": 0.5, "lemmatize": False}.items()
    assert config["baseline"]["corpus"] == ["2024"]
    with pytest.raises(WordlabError, match=r"^--config: unknown key 'corpos'"):
        load(corpos="text8")


def test_every_methods_defaults_are_valid_settings(load):
    for defaults in (method.defaults for method in METHODS):
        assert defaults.keys() <= SETTINGS.keys()
        fixed = {key: value for key, value in defaults.items() if value is not None}
        assert load(baseline=fixed)["baseline"].items() >= fixed.items()

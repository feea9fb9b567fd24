import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from snakemake_interface_executor_plugins.workflow import WorkflowExecutorInterface

from tests.oracle import needs_gensim
from tests.workflow.project import write_parts
from wordlab.config.layers import load_config
from wordlab.errors import WordlabError
from wordlab.workflow.hooks import introduce
from wordlab.workflow.manifest import manifest
from wordlab.workflow.places import WORKFLOW
from wordlab.workflow.plan import Plan
from wordlab.workflow.products import Cooccurrence
from wordlab.workflow.resources import Needs


@pytest.fixture
def plan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_parts(tmp_path / "data", articles=2)
    return lambda **config: Plan(load_config(overrides=config))


def test_the_default_grid_trains_each_model_once(plan):
    default = plan()
    assert sum(map(len, default.experiments.values())) == 15
    assert (len(default.models), len(default.samples), len(default.all(Cooccurrence))) == (11, 3, 1)
    assert all(default.baseline in models for models in default.experiments.values())
    assert re.fullmatch(r"data-skipgram-r0\.95-d100-w5-[0-9a-f]{8}", default.baseline)


def test_spellings_of_one_setting_are_one_model(plan):
    spellings = {
        "ratio": ["0.95", "95%"],
        "corpus": ["data", "./data/", str(Path("data").resolve())],
    }
    found = plan(experiments={"a": spellings})
    assert found.experiments["a"] == [found.baseline] == [plan().baseline]


def test_the_corpus_can_be_varied(plan):
    write_parts(Path("other/data"), articles=3)
    found = manifest(plan(experiments={"a": {"corpus": ["other/data", "starter"]}}))
    assert [model["starter"] for model in found["models"].values()][:2] == [False, True]
    assert found["experiments"][0]["varied"] == ["corpus"]
    assert found["baseline"] is None
    assert plan().baseline not in found["models"]


@needs_gensim
def test_pretrained_files_of_one_name_stay_apart_and_a_known_name_is_downloaded(plan):
    for name in ("v.txt", "v.bin"):
        Path(name).touch()
    found = plan(pretrained=["v.txt", "v.bin", "v.txt", "glove-wiki-gigaword-100"])
    assert len({one.folder for one in found.pretrained.values()}) == 3
    assert [one.source for one in found.downloads.values()] == ["gensim:glove-wiki-gigaword-100"]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"pretrained": "gone.vec"}, "pretrained: gone.vec: no such file"),
        ({"questions": ["gone.txt"]}, "questions: gone.txt: no such file"),
        ({"baseline": {"stopwords": "yes"}}, "stopwords: yes: .*keep, remove or a file"),
    ],
)
def test_a_missing_file_is_named_before_any_job(plan, config, message):
    with pytest.raises(WordlabError, match=message):
        plan(**config)


def test_the_course_keeps_its_study_under_its_name_or_its_files_names(plan, capsys):
    Path("data/part_0.txt.gz").rename("wiki_texts_part_0.txt.gz")
    for corpus in ("course", "wiki_texts_part_0.txt.gz"):
        found = plan(corpus=corpus)
        assert "-skipgram-r0.2-" in found.baseline
        introduce(Needs(found, 2, 1000))
        assert capsys.readouterr().err.splitlines()[-2] == (
            "The baseline uses 20% of the articles, under tokens: english. "
            "The experiments use 5% to 20% of the articles, under tokens: english."
        )


def test_a_setting_that_does_not_apply_changes_no_name_or_identity(plan):
    plain, other = (
        plan(),
        plan(baseline={"text_column": "body", "article": "line", "x_max": 10, "phrases": False}),
    )
    assert plain.models.keys() == other.models.keys()
    assert plain.models[plain.baseline].identity == other.models[other.baseline].identity


def test_swapping_two_values_makes_a_new_model(plan):
    assert (
        len(plan(experiments={"a": {"negative": [2, 3], "epochs": [2, 3]}}).experiments["a"]) == 4
    )


def test_no_private_name_of_snakemake_is_used():
    sources = [*WORKFLOW.glob("src/wordlab/workflow/*.py"), *WORKFLOW.glob("rules/*.smk")]
    private = re.compile(
        r"(?<!self)(?<!os)\._(?!replace)[a-z]|__class__|setattr|snakemake\S* import .*\b_"
    )
    assert [path.name for path in sources if private.search(path.read_text())] == []


def test_the_rules_know_only_snakemakes_settings_and_its_plugin_interface():
    rules = "".join(path.read_text() for path in WORKFLOW.glob("rules/*.smk"))
    used = set(re.findall(r"(?<![.\w])workflow\.(\w+)", rules))
    others = {name for name in used if not name.endswith("_settings")}
    # Nothing else gives a limit that a user's own `--resources` or profile does not replace.
    assert others - set(dir(WorkflowExecutorInterface)) == {"register_resource"}


def test_paths_are_no_part_of_a_models_name(plan, tmp_path, monkeypatch):
    Path("stop.txt").write_text("the\n")
    here = plan(corpus="data", baseline={"stopwords": "stop.txt"}).models
    shutil.copytree(tmp_path, moved := tmp_path.with_suffix(".moved"))
    (moved / "study").mkdir()
    monkeypatch.chdir(moved / "study")
    assert plan(corpus="../data", baseline={"stopwords": "./../stop.txt"}).models.keys() == {*here}


def test_nor_is_the_name_of_a_working_folder_that_is_the_corpus(plan, tmp_path, monkeypatch):
    here = plan(corpus=".").models
    monkeypatch.chdir(shutil.copytree(tmp_path, tmp_path.with_name("renamed")))
    assert plan(corpus=".").models.keys() == {*here}


def test_planning_imports_no_heavy_library():
    rules = "".join(path.read_text() for path in (WORKFLOW / "rules").glob("*.smk"))
    modules = ", ".join(re.findall(r"^from (wordlab\S+)", rules, re.M))
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"], text=True
    )
    assert not {"numpy", "numba", "gensim", "pandas", "matplotlib"} & set(loaded.split())


def test_groups_and_each_set_of_varied_corpora_are_compared_once(plan):
    write_parts(Path("other"), articles=3)
    varied = {"corpus": ["data", "other"]}
    found = plan(groups="file", experiments={"a": varied, "b": varied | {"window": 2}})
    assert [[*one.texts] for one in found.comparisons] == [["data"], ["data", "other"]]
    assert [bool(one.groups) for one in found.comparisons] == [True, False]
    write_parts(Path("other/more"), articles=4)
    changed = plan(groups="file", experiments={"a": varied})
    same = zip(manifest(found)["comparisons"], manifest(changed)["comparisons"], strict=True)
    assert [before == after for before, after in same] == [True, False]

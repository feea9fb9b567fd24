"""A run replaces and deletes only what it wrote, and leaves nothing stale that looks current."""

import gzip
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

import wordlab
from tests.workflow.project import USERS_FILES, Project
from wordlab.errors import WordlabError
from wordlab.files.owned import Owned
from wordlab.workflow.places import WORKFLOW

# A run of each release on two small parts, with its figures and longest files cut short.
RELEASED = Path(__file__).with_name("released")


def contents(folder, pattern):
    return {path: path.read_bytes() for path in folder.glob(pattern) if path.is_file()}


def still_has(project, files):
    return all((project.folder / name).read_text() == text for name, text in files.items())


def test_the_users_figures_and_tables_outlast_a_run(finished):
    assert still_has(finished, USERS_FILES)


def test_a_users_file_with_one_of_our_names_stops_the_run_and_no_flag_deletes_it(tmp_path):
    project, mine = Project(tmp_path), {"results/summary.csv": "mine"}
    project.write(mine)
    output = project.run(succeeds=False)
    assert "wordlab: error: results/summary.csv: this run would replace" in output
    assert "[1/" not in output
    project.bare().run("--delete-all-output")
    assert still_has(project, mine)


@pytest.mark.parametrize("flag", ["--forceall", "--delete-all-output"])
def test_a_users_file_in_a_models_place_is_kept(copied, flag):
    folder = min(copied.folder.glob("results/models/*")).relative_to(copied.folder)
    (copied.folder / folder / "model.json").unlink()  # as if its job had been interrupted
    mine = {f"{folder}/vectors.bin": "mine"}
    copied.write(mine)
    assert "vectors.bin: this run would replace" in copied.bare().run(flag, succeeds=False)
    assert still_has(copied, mine)


def test_new_tables_take_the_old_report_and_samples_away_but_not_the_users_files(copied):
    figure = min(copied.folder.glob("results/figures/*.svg")).relative_to(copied.folder)
    added = USERS_FILES | {"results/figures/later.svg": "mine", str(figure): "edited"}
    copied.write(added)
    min(copied.folder.glob("my parts*/*")).write_bytes(gzip.compress(b"king man queen\n" * 99))
    copied.configure(experiments={"only": {}}, pretrained=[])
    copied.run("tables")
    left = [
        path
        for name in ("figures", "tables", "samples")
        for path in copied.folder.glob(f"results/{name}/*")
    ]
    assert {str(path.relative_to(copied.folder)) for path in left} == added.keys()
    assert still_has(copied, added)
    assert not (copied.folder / "results/report.html").exists()


def test_a_sample_that_has_become_the_corpus_is_not_taken_away(copied):
    (sample,) = copied.folder.glob("results/samples/*")
    copied.configure(corpus=str(sample), experiments={"only": {}}, pretrained=[])
    copied.run("tables")
    assert sample.exists()


def test_earlier_results_stay_when_a_run_on_new_text_fails(copied):
    before = contents(copied.folder, "results/models/*/*") | contents(copied.folder, "results/*")
    for number, part in enumerate(copied.folder.glob("my parts*/*")):
        lines = (f"king rare{number}a{i}\nqueen rare{number}b{i}\n" for i in range(50))
        part.write_bytes(gzip.compress("".join(lines).encode()))
    copied.configure(experiments={"only": {}})
    assert "no window held two words" in copied.run("--until", "train", succeeds=False)
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_a_folder_of_an_earlier_release_opens_whole(tmp_path, release):
    with tarfile.open(RELEASED / f"{release}.tar.xz") as archive:
        archive.extractall(tmp_path, filter="fully_trusted")
    project = Project(tmp_path)
    project.write(USERS_FILES)
    models = contents(tmp_path, "results/models/*/*")
    figures = contents(tmp_path, "results/figures/*.??g")
    project.run("samples")
    assert {path: path.read_bytes() for path in models} == models
    assert len(project.vectors()) == 2
    assert len(wordlab.load_vectors(next(p for p in models if p.suffix == ".bin")).words) == 11
    assert still_has(project, USERS_FILES)
    assert not any(path.exists() and path.read_bytes() == old for path, old in figures.items())
    shutil.rmtree(tmp_path / "results")
    assert project.pending()["train"] == 1


def test_the_documented_way_to_clear_out_old_models_keeps_those_in_use(copied):
    docs = (WORKFLOW / "docs/workflow.md").read_text()
    clearing = docs[docs.index("for m in") :].partition("\n```")[0] + " | sh"
    in_use = copied.vectors()
    copied.write({"results/models/old/vectors.bin": "old"})
    for _ in ("with a report", "with none"):
        subprocess.run(clearing, shell=True, cwd=copied.folder, check=True)
        assert copied.vectors() == in_use
        (copied.folder / "results/tables/models.csv").unlink(missing_ok=True)


def test_only_what_was_written_and_is_unchanged_is_replaced_or_removed(tmp_path):
    owned = Owned(tmp_path)
    kept, obsolete, edited, foreign = (tmp_path / "figures" / name for name in "abcd")
    for path in (kept, obsolete, edited, kept):
        with owned.writing(path) as partial:
            partial.write_text("ours")
    for path in (edited, foreign):
        path.write_text("mine")
        with pytest.raises(WordlabError, match="move or delete it"):
            owned.require([path])
    for path in {*owned.listed(kept.parent), foreign} - {kept}:
        owned.remove(path)
    assert contents(tmp_path, "figures/*") == {kept: b"ours", edited: b"mine", foreign: b"mine"}


def test_a_file_saved_while_ours_is_written_is_set_aside(tmp_path):
    with Owned(tmp_path).writing(tmp_path / "model.json") as partial:
        partial.write_text("ours")
        (tmp_path / "model.json").write_text("mine")
    assert (tmp_path / "model.json").read_text() == "ours"
    assert (tmp_path / "model-yours-1.json").read_text() == "mine"

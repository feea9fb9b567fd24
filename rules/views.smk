# What each publishing job shows: the copies to make, and the folders to clear of earlier ones.

from wordlab.files.naming import digest
from wordlab.report.stages import EXHIBIT_FOLDERS, REPORT
from wordlab.terminal.run_summary import CLOSING_FILE
from wordlab.workflow.places import RESULTS, SHOWN

SAMPLES = {
    RESULTS / f"samples/{one.text.corpus.key}-r{one.ratio}-seed{one.seed}.txt": one.files[0]
    for one in plan.all(products.SampleText).values()
}
SAMPLES_NAME = f"samples-{digest(sorted(map(str, SAMPLES.items())))[:8]}"
EXHIBITS = [RESULTS / name for name in EXHIBIT_FOLDERS]


def copies(folder, files):
    return [(folder / Path(file).name, file) for file in files]


def sample_folders():
    """To be cleared of outdated samples, unless the user has made one of them a corpus."""
    folder = RESULTS / "samples"
    used = (one.path.parent.resolve() for text in plan.texts for one in text.inputs)
    return [] if folder.is_dir() and folder.resolve() in used else [folder]


def tables_view(wildcards, output):
    pairs = copies(RESULTS, plan.tables.files)
    for scores in plan.scores.values():
        pairs += copies(scores.scored.folder, scores.files)
    cleared = {copy.parent for copy, _ in pairs} | {*EXHIBITS}
    if not (SHOWN / SAMPLES_NAME).exists():
        cleared |= {*sample_folders()}
    return listed([pairs, sorted(cleared)])


def report_view(wildcards, output):
    names = [*EXHIBIT_FOLDERS, *REPORT.files, CLOSING_FILE]
    return listed([[(RESULTS / name, plan.report.folder / name) for name in names], EXHIBITS])


def samples_view(wildcards, output):
    return listed([[*SAMPLES.items()], sample_folders()])

"""What the Snakefile does as it is read, as its first job starts, and as its last one ends."""

import os
import shlex
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

from wordlab.corpus.find.description import describe
from wordlab.files.owned import Owned
from wordlab.machine import usable_memory_mb
from wordlab.report.stages import PAGE_FILE, TABLES
from wordlab.terminal.progress import tell
from wordlab.terminal.run_summary import summary_table
from wordlab.workflow.inputs import hashes
from wordlab.workflow.lifetime import lock_run
from wordlab.workflow.places import RESULTS, STATE, WORKFLOW
from wordlab.workflow.plan import Plan
from wordlab.workflow.publish import SHOWN, forget
from wordlab.workflow.released_folders import adopt, unlink_records
from wordlab.workflow.resources import Needs
from wordlab.workflow.views import report_view, tables_view

opened: list[Plan] = []  # for the launcher: with nothing to do, Snakemake calls no hook


def open_folder(plan: Plan) -> None:
    """Before Snakemake looks at any file, whatever it was asked to do."""
    opened.append(plan)
    # The only declared outputs that a user has reason to edit. Snakemake would delete them.
    models = (Path(file) for model in plan.models.values() for file in model.files)
    Owned(RESULTS, hashes().of).require(models)
    hashes().save()
    unlink_records()
    forget(lambda path: not path.exists())
    # Snakemake fails a job whose input is dated in the future.
    for file in [*SHOWN.glob("*"), *(f for one in plan.products.values() for f in one.files)]:
        with suppress(OSError):
            if Path(file).stat().st_mtime > time.time() + 1:
                os.utime(file)


def start_run(needs: Needs) -> None:
    plan = needs.plan
    lock_run(STATE / "run.lock")
    adopt()
    if not tables_view(plan).listing.exists():  # say so now, and not after hours of training
        Owned(RESULTS).require(RESULTS / name for name in (*TABLES.files, PAGE_FILE))
    introduce(needs)
    if plan.config["check_disk"] and not report_view(plan).listing.exists():
        needs.require_disk()
    if needs.cores and needs.largest_mb > usable_memory_mb():
        tell("That is more memory than this machine has: lower memory_mb or vector_size.")


def introduce(needs: Needs) -> None:
    for line in opening_lines(needs.plan):
        tell(line)
    is_shown = report_view(needs.plan).listing.exists()
    if not (is_shown and all(model.exists() for model in needs.plan.models.values())):
        tell(needs.estimate())


def opening_lines(plan: Plan) -> list[str]:
    """Which text is read, how much of it the baseline uses, and under which token rule."""
    baseline = plan.config["baseline"]
    lines = [line for text in plan.texts for line in describe(text.corpus)]
    use = _use([baseline["ratio"]], [baseline["tokens"]])
    settings = [sample.settings for sample in plan.samples.values()]
    ratios = sorted({one["ratio"] for one in settings})
    rules = sorted({one["tokens"] for one in settings})
    if not plan.baseline:
        return [*lines, f"The models use {_use(ratios, rules)}."]
    varied = f" The experiments use {_use(ratios, rules)}." * (len(ratios) + len(rules) > 2)
    return [*lines, f"The baseline uses {use}.{varied}"]


def show_results(plan: Plan) -> None:
    if not report_view(plan).listing.exists():
        return
    print(f"\n{summary_table(RESULTS / 'summary.csv')}\n")
    if any(text.corpus.starter for text in plan.texts):
        print("This is the starter corpus, about a hundred Wikipedia articles.")
        print("Next, give it your own file or folder (or corpus=text8, or corpus=course):")
        print(f"  {next_command('--config corpus=PATH')}\n")
    print(f"The results are in {RESULTS.resolve()}: open report.html first.", flush=True)


def next_command(arguments: str) -> str:
    """One that works in this folder, though `wordlab` may not be on the user's PATH."""
    if "MAKELEVEL" in os.environ and Path.cwd() == WORKFLOW.resolve():
        return f'make run ARGS="{arguments}"'
    own = Path(sys.executable).with_name("wordlab")
    on_path = shutil.which("wordlab") == str(own)
    program = "wordlab" if on_path else f"{shlex.quote(sys.executable)} -m wordlab"
    return f"{program} run {arguments}"


def _use(ratios: list[float], rules: list[str]) -> str:
    ends = dict.fromkeys(f"{100 * ratio:g}%" for ratio in (ratios[0], ratios[-1]))
    return f"{' to '.join(ends)} of the articles, under tokens: {' or '.join(rules)}"

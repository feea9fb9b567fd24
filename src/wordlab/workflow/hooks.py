"""What the Snakefile does as it is read, as its first job starts, and as its last one ends."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from wordlab.corpus.find.description import describe
from wordlab.errors import WordlabError
from wordlab.files.first_release import adopt, unlink_records
from wordlab.files.locks import lock_run
from wordlab.files.owned import Owned
from wordlab.machine import usable_memory_mb
from wordlab.report.stages import PAGE_FILE, TABLES
from wordlab.terminal import run_summary
from wordlab.terminal.progress import tell
from wordlab.workflow.inputs import hashes
from wordlab.workflow.places import RESULTS, SHOWN, STATE, WORKFLOW
from wordlab.workflow.plan import Plan
from wordlab.workflow.publish import forget
from wordlab.workflow.resources import Needs

opened: list[Plan] = []  # for the launcher: with nothing to do, Snakemake calls no hook


def open_folder(plan: Plan) -> None:
    """Before Snakemake looks at any file, whatever it was asked to do."""
    opened.append(plan)
    # The only declared outputs that a user has reason to edit. Snakemake would delete them.
    models = (Path(file) for model in plan.models.values() for file in model.files)
    Owned(RESULTS, hashes().of).require(models)
    hashes().save()
    unlink_records(RESULTS)
    forget(lambda path: not path.exists())
    outputs = (Path(file) for one in plan.products.values() for file in one.files)
    for file in [*SHOWN.glob("*"), *outputs]:
        with suppress(OSError):  # Snakemake fails a job whose input is dated in the future
            if file.stat().st_mtime > time.time() + 1:
                os.utime(file)


def start_run(needs: Needs) -> None:
    lock_run(STATE / "run.lock")
    adopt(RESULTS)
    if not (SHOWN / needs.plan.tables.name).exists():  # say so now, not after hours of training
        Owned(RESULTS).require(RESULTS / name for name in (*TABLES.files, PAGE_FILE))
    introduce(needs)
    free = shutil.disk_usage(RESULTS).free
    if needs.plan.config["check_disk"] and needs.disk > free:
        raise WordlabError(
            f"this run needs about {run_summary.size(needs.disk)} of disk, and {RESULTS.resolve()} "
            f"has {run_summary.size(free)} free; make room or lower ratio, or, if the estimate is "
            "too high, set check_disk: false"
        )
    if needs.cores and needs.largest_mb > usable_memory_mb():
        tell("That is more memory than this machine has: lower memory_mb or vector_size.")


def introduce(needs: Needs) -> None:
    plan = needs.plan
    for text in plan.texts:
        tell("\n".join(describe(text.corpus)))
    samples = [sample.settings for sample in plan.samples.values()]
    tell(run_summary.text_used(plan.config["baseline"] if plan.baseline else None, samples))
    if not ((SHOWN / plan.report.name).exists() and all(m.exists() for m in plan.models.values())):
        tell(run_summary.estimate(needs.seconds, needs.largest_mb, needs.disk))


def show_results(plan: Plan) -> None:
    if (SHOWN / plan.report.name).exists():
        on_starter = any(text.corpus.starter for text in plan.texts)
        print(run_summary.closing(RESULTS, on_starter, checkout=WORKFLOW), flush=True)

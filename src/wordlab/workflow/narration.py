"""What a run says on the terminal: its text, a line for each job, and the cause of each failure.

Snakemake's own account, with every command and reason, is kept in .snakemake/log/.
"""

import os
import shlex
import shutil
import sys
from pathlib import Path

from wordlab.corpus.find.description import describe
from wordlab.terminal.run_summary import summary_table
from wordlab.workflow.job import ERROR_MARK
from wordlab.workflow.places import RESULTS, WORKFLOW
from wordlab.workflow.plan import Plan

_GOES_ON = "The same command goes on from where it was."


class Narrator:
    def __init__(self, jobs_shown: bool) -> None:
        self.jobs_shown = jobs_shown
        self.total = 0
        self.interrupted = False
        self._started: dict[int, int] = {}
        self._causes: set[str] = set()

    @property
    def has_explained(self) -> bool:
        """Whether the user has been told why the run ends."""
        return self.interrupted or bool(self._causes)

    def job_started(self, job: int, message: str) -> None:
        again = " again" * (job in self._started)
        number = self._started.setdefault(job, len(self._started) + 1)
        if self.jobs_shown:
            say(f"[{number}/{self.total}] {message}{again}")

    def job_failed(self, rule: str, logs: list[Path], remarks: str) -> None:
        if self.interrupted:
            return
        texts = [log.read_text("utf-8", "replace") for log in logs if log.is_file()]
        causes = [text[text.index(ERROR_MARK) :] for text in texts if ERROR_MARK in text]
        stopped = f"a {rule} job was stopped: it was killed, or ran out of memory or time."
        for cause in map(str.strip, causes or [f"{ERROR_MARK}{stopped} {_GOES_ON} {remarks}"]):
            if cause not in self._causes:
                self._causes.add(cause)
                say(cause)

    def interrupt(self) -> None:
        self.interrupted = True
        say(f"\nInterrupted. {_GOES_ON}")


def opening_lines(plan: Plan) -> list[str]:
    """Which text is read, how much of it the baseline uses, and under which token rule."""
    baseline = plan.config["baseline"]
    lines = [line for corpus in plan.corpora.values() for line in describe(corpus)]
    use = _use([baseline["ratio"]], [baseline["tokens"]])
    settings = [sample.settings for sample in plan.samples.values()]
    ratios = sorted({one["ratio"] for one in settings})
    rules = sorted({one["tokens"] for one in settings})
    if not plan.baseline:
        return [*lines, f"The models use {_use(ratios, rules)}."]
    varied = f" The experiments use {_use(ratios, rules)}." * (len(ratios) + len(rules) > 2)
    return [*lines, f"The baseline uses {use}.{varied}"]


def show_results(plan: Plan) -> None:
    print(f"\n{summary_table(RESULTS / 'summary.csv')}\n")
    if any(corpus.starter for corpus in plan.corpora.values()):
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


def say(text: str) -> None:
    sys.stderr.write(f"{text}\n")
    sys.stderr.flush()


def _use(ratios: list[float], rules: list[str]) -> str:
    ends = dict.fromkeys(f"{100 * ratio:g}%" for ratio in (ratios[0], ratios[-1]))
    return f"{' to '.join(ends)} of the articles, under tokens: {' or '.join(rules)}"

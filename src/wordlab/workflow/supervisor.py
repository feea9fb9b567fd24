"""A run from its start to its end: the lock, the checks, the jobs' threads and the terminal."""

import os
import sys
from collections.abc import Mapping

from wordlab.machine import usable_cores, usable_memory_mb
from wordlab.workflow import ledger, released_folders
from wordlab.workflow.costs import Costs
from wordlab.workflow.estimate import Estimate, estimate, require_disk
from wordlab.workflow.identity import download_stamp, hashes
from wordlab.workflow.launcher import LAUNCHER_VARIABLE
from wordlab.workflow.lifetime import end_with_parent, lock_run, on_interrupt
from wordlab.workflow.narration import Narrator, opening_lines, say, show_results
from wordlab.workflow.places import RESULTS, STATE
from wordlab.workflow.plan import Plan
from wordlab.workflow.scheduling import MAX_THREADS, Entry, play, schedule, widest
from wordlab.workflow.snakemake_internals import Host
from wordlab.workflow.stage_command import stage_function
from wordlab.workflow.task import Task


class Supervisor:
    """As a module of another workflow, it leaves the terminal and the machine's limits to that."""

    def __init__(self, plan: Plan, host: Host) -> None:
        self.plan, self.host = plan, host
        self.narrator = Narrator(host.is_brief and not (host.is_quiet or host.is_module))
        self._threads: dict[tuple, int] = {}
        self._needed: Estimate | None = None
        self._stale_samples: list[Task] = []
        self._report: Task | None = None

    def take_charge(self) -> None:
        host = self.host
        self.plan.read_inputs()
        host.define_in_shell(stage_function(host.uses_conda))
        if host.is_main_process:
            if LAUNCHER_VARIABLE in os.environ:
                end_with_parent(int(os.environ.pop(LAUNCHER_VARIABLE)))
            hashes().save()
            released_folders.unlink_records()
            if not (host.on_cluster or host.is_module):
                host.limit(usable_cores(), usable_memory_mb() * 8 // 10)
        host.hand_over(self)

    def threads(self, rule: str, wildcards: Mapping[str, str]) -> int:
        """By this run's schedule. On a cluster, a job has its cores to itself."""
        planned = self._threads.get(_key(rule, wildcards))
        return planned or widest(Costs(self.plan).of(rule, wildcards))

    def starting(self) -> None:
        if not self.host.is_dry_run:
            lock_run(STATE / "run.lock")
            released_folders.adopt()
            own_jobs = not (self.host.on_cluster or self.host.is_module)
            on_interrupt(self.narrator.interrupt, end_children=own_jobs)

    def planned(self) -> None:
        host, pending = self.host, self.host.pending()
        self.narrator.total = len(pending)
        if pending:
            self._needed = self._schedule(pending)
        if host.is_dry_run:
            return
        ledger.require_ownership(pending)
        self._introduce()
        if self._needed and self.plan.config["check_disk"]:
            require_disk(self._needed, RESULTS)
        if self._needed and not host.on_cluster and self._needed.memory_mb > usable_memory_mb():
            say("That is more memory than this machine has: lower memory_mb or vector_size.")
        if any(task.rule == "tables" for task in pending):
            self._report = host.task("report")
            samples = filter(None, (host.task("write_sample", text=t) for t in self.plan.texts))
            self._stale_samples = [t for t in samples if t not in pending and ledger.is_stale(t)]

    def began(self, task: Task) -> None:
        if task.rule == "tables":  # beside new tables, these would look current
            for old in filter(None, [self._report, *self._stale_samples]):
                ledger.withdraw(old)

    def succeeded(self) -> None:
        if self.host.is_dry_run:
            return self._introduce()
        self._note_downloads()
        if not self.host.is_module:
            if not self._needed and self.host.is_brief:
                say("Nothing to be done: the results are up to date.")
            if self.host.wants("report"):
                show_results(self.plan)

    def failed(self) -> None:
        self._note_downloads()
        if self.narrator.interrupted:
            sys.exit(130)

    def _introduce(self) -> None:
        for line in [*opening_lines(self.plan), *filter(None, [self._needed])]:
            say(str(line))

    def _note_downloads(self) -> None:
        for download in self.plan.downloads.values():
            download_stamp(download.path)
        hashes().save()

    def _schedule(self, pending: dict[Task, int]) -> Estimate:
        rebuilt = {task.wildcards["sample"] for task in pending if task.rule == "vocabulary"}
        costs = Costs(self.plan, outdated=rebuilt)
        makers = {path: at for at, task in enumerate(pending) for path in task.outputs}
        entries = [
            Entry(
                costs.of(task.rule, task.wildcards),
                priority,
                after=[*{makers[path] for path in task.inputs if path in makers}],
            )
            for task, priority in pending.items()
        ]
        if self.host.on_cluster:
            threads = [widest(entry.cost) for entry in entries]
            seconds, _ = play(entries, threads, cores=MAX_THREADS * len(entries))
        else:
            seconds, threads = schedule(entries, self._cores(), self.host.memory_mb)
            keys = (_key(task.rule, task.wildcards) for task in pending)
            self._threads = dict(zip(keys, threads, strict=True))
        replaced = sum(path.stat().st_size for path in makers if path.is_file())
        return estimate([entry.cost for entry in entries], seconds, replaced)

    def _cores(self) -> int:
        # A dry run with no --cores has one, which is not what the real run will have.
        return usable_cores() if self.host.is_dry_run and self.host.cores == 1 else self.host.cores


def _key(rule: str, wildcards: Mapping[str, str]) -> tuple:
    return rule, *sorted(wildcards.items())

"""Every use of what Snakemake does not publish. pyproject.toml holds it to the tested releases.

Snakemake builds the graph, schedules the jobs and runs them. It would also rerun by dates, delete
an output before its job starts, and call no hook on a dry run, in a module or with nothing to do.
For wordlab's rules alone, those matters go to the ledger and the supervisor.
"""

import logging
import math
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from snakemake.jobs import Job
from snakemake.logging import logger
from snakemake.settings.types import DeploymentMethod
from snakemake.shell import shell
from snakemake_interface_common.exceptions import WorkflowError

from wordlab.errors import WordlabError, plain_errors
from wordlab.workflow import ledger
from wordlab.workflow.places import LOGS, RESULTS
from wordlab.workflow.task import Task

if TYPE_CHECKING:
    from wordlab.workflow.supervisor import Supervisor


class Host:
    """The Snakemake process that is reading the Snakefile."""

    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        self._earlier_rules = set(workflow.rules)
        self._stages: dict[str, str] = {}
        self._modifier = workflow.modifier
        self.is_module = not workflow.modifier.is_main_snakefile()
        self.is_main_process: bool = workflow.is_main_process
        self.config_files: list[Path] = workflow.config_settings.configfiles
        self.config_overrides: dict[str, Any] = workflow.config_settings.config
        self.on_cluster: bool = workflow.resource_settings.nodes is not None or workflow.remote_exec
        self.uses_conda = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
        output = workflow.output_settings
        self.is_dry_run: bool = output.dryrun
        self.is_quiet = bool(output.quiet)
        self.is_brief = not (output.dryrun or output.verbose or output.printshellcmds)

    @property
    def cores(self) -> int:
        return self._workflow.cores

    @property
    def memory_mb(self) -> float:
        """What the jobs that run together may use."""
        given = self._workflow.global_resources
        limits = dict(given.expand_items(constraints={}, evaluate=None, expand_sized=True))
        return limits.get("mem_mb") or math.inf

    def limit(self, cores: int, memory_mb: int) -> None:
        """Cap --cores, and set the jobs' memory unless the user has."""
        workflow = self._workflow
        if workflow.resource_settings.cores:
            workflow.register_resource("_cores", min(workflow.cores, cores))
        if self.memory_mb == math.inf:
            workflow.register_resource("mem_mb", memory_mb)

    def define_in_shell(self, definition: str) -> None:
        """Put `definition` before every command, and keep a prefix that is there already."""
        shell._process_prefix = f"{shell._process_prefix or 'set -euo pipefail;'} {definition}; "

    def pending(self) -> dict[Task, int]:
        """The jobs that this run will start, each with its priority."""
        dag = self._workflow.dag
        dag.cleanup()  # drops the jobs beyond --until
        dag.update_priority()
        return {job.task: job.priority for job in dag.needrun_jobs() if isinstance(job, _OurJob)}

    def wants(self, rule: str) -> bool:
        """Whether the targets are made with this rule, now or earlier."""
        return any(self._stages.get(job.rule.name) == rule for job in self._workflow.dag.jobs)

    def task(self, rule: str, **wildcards: str) -> Task | None:
        """A job that the targets may not need. A module's user can leave its rule out."""
        workflow = self._workflow
        for name in (name for name, stage in self._stages.items() if stage == rule):
            job = workflow.dag.new_job(workflow.get_rule(name), wildcards_dict=wildcards)
            return _task(workflow.async_run(job))
        return None

    def hand_over(self, supervisor: Supervisor) -> None:
        """Call this after the last rule."""
        workflow = self._workflow
        if self._modifier.modify_path(str(RESULTS / "x")) != str(RESULTS / "x"):
            raise WordlabError("module: wordlab's files cannot take a prefix; use --directory")
        rules = [rule for rule in workflow.rules if rule not in self._earlier_rules]
        self._stages = {rule.name: _stage_of(rule.log[0]) for rule in rules if rule.output}
        job_class = type("SupervisedJob", (_OurJob,), {"supervisor": supervisor})
        _after(workflow, "_prepare_dag", lambda: self._decide_reruns(job_class))
        if self.is_main_process:
            self._supervise(supervisor)
            logger.addHandler(_Listener(supervisor))
        if self.is_main_process and not self.is_module:
            # Their advice, on records that decide nothing here, would mislead.
            workflow.log_provenance_info = workflow.log_metadata_info = lambda *_: None
            for handler in logger.handlers:
                if self.is_brief and handler.name == "DefaultStreamHandler":
                    handler.addFilter(_Brevity(supervisor))

    def _supervise(self, supervisor: Supervisor) -> None:
        workflow, execute = self._workflow, self._workflow.execute

        def planned() -> None:
            with plain_errors():
                supervisor.planned()

        def supervised(*arguments: Any, **named: Any) -> Any:
            # The default limit sets a timer that renews itself after every job, for ever.
            limit = workflow.scheduling_settings.max_jobs_per_timespan
            if limit and (limit.max_jobs, limit.timespan) == (100, 1):
                workflow.scheduling_settings.max_jobs_per_timespan = None
            _after(workflow, "_build_dag", planned)
            with plain_errors():
                supervisor.starting()
            try:
                result = execute(*arguments, **named)
            except WorkflowError:
                supervisor.failed()
                raise
            with plain_errors():
                supervisor.succeeded()
            return result

        workflow.execute = supervised

    def _decide_reruns(self, job_class: type) -> None:
        dag = self._workflow.dag
        update_needrun, forced_files = dag.update_needrun, set(dag.forcefiles)

        async def by_the_ledger(*arguments: Any, **named: Any) -> None:
            jobs = [job for job in dag.jobs if job.rule.name in self._stages]
            for job in jobs:
                job.__class__ = job_class
            if not self.is_main_process:  # a node runs the jobs that it was sent
                return await update_needrun(*arguments, **named)
            # Snakemake has added the files of killed jobs, of which the ledger knows more.
            dag.forcefiles -= {file for job in jobs for file in job.output} - forced_files
            forced = [
                job.task
                for job in jobs
                if job.rule in dag.forcerules or not forced_files.isdisjoint(job.output)
            ]
            graph = {
                job.task: [one.task for one in dag.dependencies[job] if isinstance(one, _OurJob)]
                for job in jobs
            }
            with plain_errors():
                outdated = ledger.outdated(graph, forced)
            # While Snakemake decides, a job that is up to date is cut off from those before it.
            cut = {}
            for job in jobs:
                if job.task in outdated:
                    _give_reason(dag.reason(job), job)
                elif not ledger.missing_files(job.task):
                    for earlier in [*dag.dependencies[job]]:
                        cut[job, earlier] = dag.dependencies[job].pop(earlier)
                        del dag.depending[earlier][job]
            await update_needrun(*arguments, **named)
            for (job, earlier), files in cut.items():
                dag.dependencies[job][earlier] = dag.depending[earlier][job] = files

        dag.update_needrun = by_the_ledger


class _OurJob(Job):
    supervisor: Supervisor
    begun = False  # by this process, and not by a node

    @cached_property
    def task(self) -> Task:
        return _task(self)

    @property
    async def output_mintime(self) -> float:
        return math.inf  # so that no input is newer

    @property
    def non_derived_params(self) -> list[Any]:
        return []  # those that Snakemake would record and compare

    async def remove_existing_output(self) -> None:
        self.begun = True
        ledger.begin(self.task)
        self.supervisor.began(self.task)

    async def postprocess(self, error: bool = False, **options: Any) -> None:
        await super().postprocess(error=error, **options | {"check_output_mtime": False})
        if self.begun:
            # With no receipt the job runs again, and tells a full disk better than a traceback.
            with suppress(OSError):
                ledger.end(self.task, succeeded=not error)

    async def cleanup(self, skip_outputs: Any) -> None:
        """The ledger has removed what a failed job left."""


class _Listener(logging.Handler):
    """Passes on the events of Snakemake's logger interface, which has no use for wording."""

    def __init__(self, supervisor: Supervisor) -> None:
        super().__init__()
        self.supervisor = supervisor

    def emit(self, record: logging.LogRecord) -> None:
        details = vars(record)
        event = details.get("event")
        if event == "job_info" and details["rule_msg"]:
            self.supervisor.narrator.job_started(details["jobid"], details["rule_msg"])
        elif event == "job_error":
            # A log's name is followed by a remark in brackets.
            logs = [Path(name.split(" (")[0]) for name in details["log"]]
            if any(log.is_relative_to(LOGS) for log in logs):
                remarks = " ".join(map(str, details["aux"].values()))
                self.supervisor.narrator.job_failed(details["rule_name"], logs, remarks)


class _Brevity(logging.Filter):
    """Keeps Snakemake's warnings and errors on the terminal, but those that repeat the narrator."""

    def __init__(self, supervisor: Supervisor) -> None:
        super().__init__()
        self.narrator = supervisor.narrator
        self.running = False  # commands such as --lint start no run

    def filter(self, record: logging.LogRecord) -> bool:
        event, kind = vars(record).get("event"), vars(record).get("exception")
        self.running |= event == "workflow_started"
        if record.levelno < logging.WARNING:
            news = record.module == "conda" or "snakemake_executor_plugin" in record.pathname
            return news or not (self.running or record.funcName == "execute_workflow")
        # These hold the command that failed, and never the cause.
        of_a_command = kind == "RuleException" and record.thread != threading.main_thread().ident
        if of_a_command or event in ("job_error", "group_error"):
            return False
        summing_up = record.levelno >= logging.ERROR and kind in (None, "WorkflowError")
        return not (summing_up and self.narrator.has_explained)


def _task(job: Job) -> Task:
    rule = _stage_of(job.log[0])
    outputs = [Path(os.fspath(file)) for file in job.output]
    # What lies outside results/ is a download, which is never made again.
    identity = job.params.identity if outputs[0].is_relative_to(RESULTS) else ""
    inputs = [Path(os.fspath(file)) for file in job.input]
    return Task(Path(os.fspath(job.log[0])), rule, job.wildcards_dict, identity, inputs, outputs)


def _stage_of(log: str) -> str:
    """A module's user may rename a rule, but its log keeps the name."""
    return Path(Path(os.fspath(log)).relative_to(LOGS).parts[0]).stem


def _give_reason(reason: Any, job: _OurJob) -> None:
    if missing := [file for file in job.output if not Path(file).exists()]:
        reason.missing_output.update(missing)
    else:
        reason.params_changed = "its settings, inputs or revision differ, or it did not finish"
    reason.derived = False


def _after(target: Any, method: str, action: Callable[[], None]) -> None:
    original = getattr(target, method)

    def wrapped(*arguments: Any, **named: Any) -> None:
        original(*arguments, **named)
        action()

    setattr(target, method, wrapped)

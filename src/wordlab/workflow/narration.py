"""A Snakemake logger plugin: a line for each job, and the cause of each failure, once.

Snakemake's own account, with every command and reason, is kept in .snakemake/log/.
"""

import logging
import threading
from pathlib import Path

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from wordlab.terminal.progress import tell
from wordlab.workflow.job import ERROR_MARK

TARGETS = ("all", "tables", "report", "samples")
GOES_ON = "The same command goes on from where it was."

idle = threading.Event()  # a run has started, and has no job
interrupted = threading.Event()


class LogHandler(LogHandlerBase):
    writes_to_stream = has_filter = has_formatter = True
    writes_to_file = needs_rulegraph = False

    def __post_init__(self) -> None:
        self.running = False  # commands such as --lint start no run
        self.total = 0
        self.started: dict[int, int] = {}
        self.causes: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        details = vars(record)
        match details.get("event"):
            case LogEvent.WORKFLOW_STARTED:
                self.running = True
                idle.set()
            case LogEvent.RUN_INFO:
                counts = details["stats"].items()
                self.total = sum(n for rule, n in counts if rule not in (*TARGETS, "total"))
                idle.clear()
            case LogEvent.JOB_INFO if details["rule_msg"] and not self.common_settings.quiet:
                again = " again" * (details["jobid"] in self.started)
                number = self.started.setdefault(details["jobid"], len(self.started) + 1)
                tell(f"[{number}/{self.total}] {details['rule_msg']}{again}")
            case LogEvent.JOB_ERROR if not interrupted.is_set():
                # A log's name is followed by a remark in brackets.
                logs = [Path(name.split(" (")[0]) for name in details["log"]]
                self._explain(details["rule_name"], logs, [*details.get("aux", {}).values()])
            case None | LogEvent.ERROR if self._is_news(record):
                tell(record.getMessage())

    def _explain(self, rule: str, logs: list[Path], remarks: list[object]) -> None:
        texts = [log.read_text("utf-8", "replace") for log in logs if log.is_file()]
        causes = [text[text.index(ERROR_MARK) :] for text in texts if ERROR_MARK in text]
        stopped = f"a {rule} job was stopped: it was killed, or ran out of memory or time."
        otherwise = " ".join(map(str, [ERROR_MARK + stopped, GOES_ON, *remarks]))
        for cause in map(str.strip, causes or [otherwise]):
            if cause not in self.causes:
                self.causes.add(cause)
                tell(cause)

    def _is_news(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            news = record.module == "conda" or "snakemake_executor_plugin" in record.pathname
            return news or not (self.running or record.module == "api")
        kind = vars(record).get("exception")
        if kind == "RuleException" and record.thread != threading.main_thread().ident:
            return False  # it holds the command that failed, and never the cause
        sums_up = record.levelno >= logging.ERROR and kind in (None, "WorkflowError")
        return not (sums_up and (self.causes or interrupted.is_set()))

"""`wordlab run`: the packaged workflow, in any folder."""

import gc
import os
import signal
import threading
from contextlib import chdir, suppress
from functools import partial
from pathlib import Path

from platformdirs import user_cache_path

from wordlab.config.yaml_file import read_config
from wordlab.errors import WordlabError
from wordlab.machine import usable_cores
from wordlab.terminal.progress import tell
from wordlab.workflow import narration
from wordlab.workflow.lifetime import CALLER_VARIABLE, end_with, kill_children
from wordlab.workflow.places import WORKFLOW

_SLURM = "profiles/slurm"
_TAKE_PAIRS = ["--config", "-C", "--resources", "--default-resources"]
_TAKE_PAIRS += ["--set-resources", "--set-threads"]
_TAKE_FILES = ("--configfile", "--configfiles")


def run(args: list[str]) -> int:
    """Run Snakemake with `args` in this process, and return its exit status."""
    if caller := os.environ.pop(CALLER_VARIABLE, None):
        end_with(int(caller))
    _find_a_cache()
    from snakemake.cli import args_to_api, parse_args
    from snakemake_interface_logger_plugins.registry import LoggerPluginRegistry

    LoggerPluginRegistry().register_plugin("snakemake_logger_plugin_wordlab", narration)
    parser, options = parse_args(snakemake_arguments(args))  # with the profiles laid under them
    # Snakemake explains the faults of these less well.
    for path in options.configfile or []:
        read_config(path)
    for pair in options.config or []:
        _check_pair(pair)
    if is_local := options.executor in (None, "local"):
        options.cores = options.cores or (None if options.jobs else usable_cores())
        # The default limit sets a timer for every job, which renews itself while any job waits.
        options.max_jobs_per_timespan = None
    if not (options.dryrun or options.verbose or options.printshellcmds or options.logger):
        options.logger = ["wordlab"]
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, partial(_interrupt, is_local))
    gc.set_threshold(2000)  # this process lives long, unlike those of the other commands
    succeeded = args_to_api(options, parser)
    if succeeded and narration.idle.is_set():
        from wordlab.workflow.hooks import opened, show_results

        tell("Nothing to be done: the results are up to date.")
        with chdir(options.directory or "."):
            show_results(opened[-1])
    return 130 if narration.interrupted.is_set() else int(not succeeded)


def snakemake_arguments(args: list[str]) -> list[str]:
    """A later --workflow-profile wins. Targets go first, or a list's option would swallow them."""
    targets: list[str] = []
    others: list[str] = []
    option = ""
    slurm = _SLURM if Path(_SLURM).exists() else str(WORKFLOW / _SLURM)
    meant = {_SLURM: slurm, f"{_SLURM}/": slurm, f"--profile={_SLURM}": f"--profile={slurm}"}
    meant |= {"results/summary.csv": "tables", "results/report.html": "report"}
    for arg in (meant.get(arg, arg) for arg in args):
        option = arg if arg.startswith("-") else option
        known = arg in narration.TARGETS or arg.startswith("results/")
        after_pairs = option in _TAKE_PAIRS and "=" not in arg
        after_files = option in _TAKE_FILES and not Path(arg).is_file()
        (targets if known and (after_pairs or after_files) else others).append(arg)
    ours = [f"--snakefile={WORKFLOW}/Snakefile", f"--workflow-profile={WORKFLOW}/profiles/default"]
    return [*ours, *targets, *others]


def _interrupt(is_local: bool, *_: object) -> None:
    if not narration.interrupted.is_set():  # one Ctrl-C can come from the terminal and the caller
        narration.interrupted.set()
        tell(f"\nInterrupted. {narration.GOES_ON}")
        if is_local:  # a notebook signals this process alone, and Snakemake would wait for its jobs
            later = threading.Timer(1, kill_children)
            later.daemon = True
            later.start()
        raise KeyboardInterrupt


def _check_pair(pair: str) -> None:
    key, equals, _ = pair.partition("=")
    if not equals:
        raise WordlabError(
            f"--config: {pair!r} is not KEY=VALUE; put no space beside the =, and quote a value "
            "that holds one, as in --config 'corpus=my texts'"
        )
    if "." in key:
        raise WordlabError(f"--config: {key} has a dot; nest keys as in 'baseline={{window: 10}}'")
    if len(key) < 2 or not key.isidentifier():  # it is no key of ours, and Snakemake would crash
        from wordlab.config.schema import checked

        checked({key: None}, "--config")


def _find_a_cache() -> None:
    """Snakemake must have one, even in a container with no home."""
    folder = user_cache_path("snakemake")
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        spare = Path(".snakemake", "cache").absolute()
        os.environ["XDG_CACHE_HOME"] = str(spare)
        os.environ.setdefault("MPLCONFIGDIR", str(spare / "matplotlib"))

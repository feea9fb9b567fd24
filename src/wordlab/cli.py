"""The `wordlab` command. Its subcommands are in commands/."""

import argparse
import atexit
import gc
import io
import pkgutil
import signal
import sys
from collections.abc import Callable, Sequence
from importlib import import_module

from wordlab import commands
from wordlab.errors import plain_errors


def main(argv: Sequence[str] | None = None) -> None:
    # A command makes little garbage, and searching for it took a tenth of the time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    arguments = list(sys.argv[1:] if argv is None else argv)
    with plain_errors():
        # Snakemake's options are not ours to parse.
        if arguments[:1] == ["run"] and arguments[1:] not in (["-h"], ["--help"]):
            from wordlab.workflow.launcher import run

            sys.exit(run(arguments[1:]))
        parser, subcommands = _parsers()
        if arguments and arguments[0] in subcommands:  # only so may settings follow an option
            options = subcommands[arguments[0]].parse_intermixed_args(arguments[1:])
        else:
            options = parser.parse_args(arguments or ["--help"])
        if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a word's letters
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            options.command(options)
            sys.stdout.flush()
        except BrokenPipeError:  # as when `head` has read enough
            sys.stdout = None
            sys.exit(128 + signal.SIGPIPE)


def _parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    parser = argparse.ArgumentParser(
        prog="wordlab", description="Word-embedding experiments, from raw text to a report."
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    parser.set_defaults(command=_version)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, summary: str, action: Callable[..., None]) -> argparse.ArgumentParser:
        added = subparsers.add_parser(name, help=summary, description=summary)
        added.set_defaults(command=action)
        return added

    for module in pkgutil.iter_modules(commands.__path__):
        import_module(f"{commands.__name__}.{module.name}").add_commands(command)
    return parser, subparsers.choices


def _version(_: argparse.Namespace) -> None:
    from importlib.metadata import version

    print("wordlab", version("wordlab"))

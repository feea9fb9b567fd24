"""`wordlab init` and `wordlab run`."""

import argparse
import sys

from wordlab.commands import AddCommand
from wordlab.errors import WordlabError
from wordlab.files.atomic import atomic


def add_commands(command: AddCommand) -> None:
    command("init", "write a commented config.yaml into this folder", _init)
    run = command(
        "run", "run the workflow in this folder, with its config.yaml if it has one", _run
    )
    run.add_argument(
        "ARGS",
        nargs="*",
        help="passed to Snakemake: --cores N, -n, --config KEY=VALUE, --configfile FILE, "
        "--profile NAME, or targets such as samples",
    )


def _init(_: argparse.Namespace) -> None:
    from wordlab.config.yaml_file import LOCAL_CONFIG
    from wordlab.workflow.places import WORKFLOW

    if LOCAL_CONFIG.exists():
        raise WordlabError(
            f"{LOCAL_CONFIG}: exists already; move it away to start from the defaults"
        )
    with atomic(LOCAL_CONFIG) as partial:
        partial.write_bytes((WORKFLOW / LOCAL_CONFIG).read_bytes())
    print(f"Wrote {LOCAL_CONFIG}. Edit it, then: wordlab run")


def _run(options: argparse.Namespace) -> None:
    from wordlab.workflow.launcher import run

    sys.exit(run(options.ARGS))

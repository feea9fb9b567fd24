"""Copy results to the names that users know."""

import argparse
from pathlib import Path

from wordlab.errors import plain_errors
from wordlab.files.atomic import read_json
from wordlab.workflow.publish import publish


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--view", type=Path, required=True, help="JSON: [copies, folders to clear]")
    parser.add_argument("--output", type=Path, required=True, help="the list of what is published")
    args = parser.parse_args()
    with plain_errors():
        copies, cleared = read_json(args.view)
        sources = {Path(copy): Path(source) for copy, source in copies}
        publish(sources, [*map(Path, cleared)], args.output)


if __name__ == "__main__":
    main()

"""Copy results to the names that users know."""

import argparse
from pathlib import Path

from wordlab.errors import plain_errors
from wordlab.files.atomic import read_json
from wordlab.workflow.publish import publish


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--view", type=Path, required=True, help="a views.View, as JSON")
    listing, copies, cleared = read_json(parser.parse_args().view)
    with plain_errors():
        files = {Path(copy): Path(source) for copy, source in copies}
        publish(files, [*map(Path, cleared)], Path(listing))


if __name__ == "__main__":
    main()

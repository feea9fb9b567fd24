"""Copying products to the names that users know, which hold no identity and may be the user's.

Those files are no rule's outputs, so Snakemake never deletes them. What it sees is a list of the
files that were published, named by their identity.
"""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from wordlab.files.atomic import read_json, write_json
from wordlab.files.first_release import adopt
from wordlab.files.hashing import hash_file
from wordlab.files.owned import Owned
from wordlab.report.stages import EXHIBIT_FOLDERS
from wordlab.training.stages import TRAIN
from wordlab.workflow.places import RESULTS, SHOWN


def publish(copies: dict[Path, Path], cleared: list[Path], listing: Path) -> None:
    """Make each copy from its file or folder, and take what else is ours out of `cleared`."""
    adopt(RESULTS)
    for folder in [copy for copy in copies if copy.name in EXHIBIT_FOLDERS]:
        copies |= {folder / file.name: file for file in copies.pop(folder).glob("[!.]*")}
    owned = Owned(RESULTS)
    new = [p for p in copies if not p.exists() or owned.noted(p) != [hash_file(copies[p])]]
    owned.require(new)
    earlier = {path for folder in cleared for path in owned.listed(folder)}
    outdated = {path for path in earlier - copies.keys() if path.name not in TRAIN.files}
    forget(lambda path: path in outdated or path in copies)
    for path in outdated:
        owned.remove(path)
    for path in new:
        with owned.writing(path) as partial:
            shutil.copyfile(copies[path], partial)
    write_json(listing, sorted(map(str, copies)))


def forget(is_gone: Callable[[Path], bool]) -> None:
    """Delete the lists that name such a file, so that they are published again when wanted."""
    for listing in SHOWN.glob("[!.]*"):
        with suppress(FileNotFoundError):  # another process was first
            if any(is_gone(Path(name)) for name in read_json(listing)):
                listing.unlink()

"""Copying products to the names that users know, which hold no identity and may be the user's.

Those files are no rule's outputs, so Snakemake never deletes them. What it sees is a list of the
files that were published, named by their identity.
"""

import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

from wordlab.files.atomic import read_json, write_json
from wordlab.files.hashing import hash_file
from wordlab.files.owned import Owned
from wordlab.report.stages import EXHIBIT_FOLDERS
from wordlab.training.stages import TRAIN
from wordlab.workflow.places import RESULTS, STATE
from wordlab.workflow.released_folders import adopt

SHOWN = STATE / "shown"


def publish(copies: Mapping[Path, Path], cleared: list[Path], listing: Path) -> None:
    """Make each copy from its file or folder, and take what else is ours out of `cleared`."""
    adopt()
    owned, files = Owned(RESULTS), {}
    for copy, source in copies.items():
        if copy.name in EXHIBIT_FOLDERS:
            files |= {copy / file.name: file for file in sorted(source.glob("[!.]*"))}
        else:
            files[copy] = source
    new = {
        copy: source
        for copy, source in files.items()
        if not copy.exists() or owned.noted(copy) != [hash_file(source)]
    }
    owned.require(new)
    earlier = {path for folder in cleared for path in owned.listed(folder)}
    outdated = {path for path in earlier - files.keys() if path.name not in TRAIN.files}
    forget(lambda path: path in outdated or path in files)
    for path in outdated:
        owned.remove(path)
    for copy, source in new.items():
        with owned.writing(copy) as partial:
            shutil.copyfile(source, partial)
    write_json(listing, [*map(str, files)])


def forget(is_gone: Callable[[Path], bool]) -> None:
    """Delete the lists that name such a file, so that they are published again when wanted."""
    for listing in SHOWN.glob("[!.]*"):
        if any(is_gone(Path(name)) for name in read_json(listing)):
            listing.unlink()

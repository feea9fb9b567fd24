"""The files under a folder, less those that belong to tools or to wordlab itself."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from wordlab.corpus.formats.names import DOWNLOADS, course_part
from wordlab.errors import WordlabError
from wordlab.files.owned import STATE_FOLDER

_TOOL_FOLDERS = ("__pycache__", "__MACOSX", "node_modules")
_IN_USE = "used for something else"


def walk(folder: Path, others: Collection[Path]) -> Iterator[tuple[Path, str | None]]:
    """Yield each file with None, and each file or subfolder to leave out with the reason."""
    in_use = set(map(str, others))
    seen = set()  # links can make a loop
    for place, subfolders, names in os.walk(folder, onerror=_refuse_folder, followlinks=True):
        here, real = Path(place), os.path.realpath(place)
        if real in seen:
            subfolders.clear()
            continue
        seen.add(real)
        has_course = any(course_part(here / name) is not None for name in names if "_" in name)
        wanted = []
        for name in sorted(subfolders):
            if name.startswith(".") or name in _TOOL_FOLDERS or _is_ours(here / name):
                continue
            if reason := _why_not_enter(here / name, in_use, has_course):
                yield here / name, reason
            else:
                wanted.append(name)
        subfolders[:] = wanted
        for name in sorted(names):
            if not name.startswith((".", "~$")):  # Office's lock files
                yield here / name, _IN_USE if f"{real}/{name}" in in_use else None


def _why_not_enter(folder: Path, in_use: Collection[str], beside_course: bool) -> str | None:
    if os.path.realpath(folder) in in_use:
        return _IN_USE
    if (folder / "pyvenv.cfg").is_file():
        return "a Python environment"
    if folder.name in ("blobs", "refs") and folder.with_name("snapshots").is_dir():
        return "Hugging Face's store for the files in snapshots/"
    return "a folder beside the course's parts" if beside_course else None


def _is_ours(folder: Path) -> bool:
    """wordlab's downloads and results. They go unnamed, or a run would change its own account."""
    if folder.name == DOWNLOADS.name:
        return folder.resolve() == DOWNLOADS.resolve()
    return (folder / STATE_FOLDER).is_dir() or (folder / "work" / "records").is_dir()


def _refuse_folder(error: OSError) -> None:
    raise WordlabError(f"corpus: {error.filename}: {error.strerror}") from error

"""Taking over a working folder of the first release, which kept no list of its own files."""

import re
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from wordlab.files.atomic import read_json
from wordlab.files.owned import STATE_FOLDER, Owned

_RECORDS = "work/records"  # Snakemake's: one for each output, under its path in base 64


def unlink_records(results: Path) -> None:
    """These links dangle once results/ is deleted, and Snakemake then cannot start."""
    for name in ("metadata", "incomplete"):
        link = Path(".snakemake", name)
        if link.is_symlink() and link.readlink() == Path("..", results, _RECORDS, name):
            link.unlink(missing_ok=True)


def adopt(results: Path) -> None:
    """Note what that release wrote as wordlab's. Its models stay: today's have other names."""
    done = results / STATE_FOLDER / "adopted"
    if done.exists() or not (results / _RECORDS).is_dir():
        return
    declared = (
        path for glob in ("*", "samples/*", "pretrained/*/*") for path in results.glob(glob)
    )
    undeclared = results.glob("pretrained/*/predictions-*.csv")
    for path in filter(
        Path.is_file,
        [*(path for path in declared if _record(results, path)), *undeclared, *_exhibits(results)],
    ):
        Owned(results).seal(path)
    done.parent.mkdir(exist_ok=True)
    done.touch()


def _record(results: Path, path: Path) -> Path | None:
    name = urlsafe_b64encode(bytes(path)).decode()
    records = [results / _RECORDS / kind / name for kind in ("metadata", "incomplete")]
    return next((record for record in records if len(name) < 255 and record.exists()), None)


def _exhibits(results: Path) -> Iterator[Path]:
    """Those that the page links to or, if it is gone, those written while its job ran."""
    page = results / "report.html"
    text = page.read_text("utf-8", "replace") if page.is_file() else ""
    for link in re.findall(r'"((?:figures|tables)/[^"/]+)"', text):
        path = results / unquote(unescape(link))
        yield from [path, path.with_suffix(".svg")] if path.suffix == ".png" else [path]
    for folder in (results / "figures", results / "tables"):
        yield folder / ".snakemake_timestamp"
        if not page.is_file() and (record := _record(results, folder)):
            with suppress(KeyError, ValueError):
                job = read_json(record)
                for path in filter(Path.is_file, folder.glob("*")):
                    if job["starttime"] <= path.stat().st_mtime <= job["endtime"]:
                        yield path

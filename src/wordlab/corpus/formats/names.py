"""What a file's name says about its contents."""

import re
from collections.abc import Sequence
from pathlib import Path

from wordlab.files.streams import COMPRESSIONS

DATA = Path("data")
DOWNLOADS = DATA / "downloads"

_NOT_TEXT = {
    f".{suffix}"
    for suffixes in (
        "py pyc pyi typed r rmd jl m c h cpp java js css go rs pl rb sh bat ps1 sql smk mk",
        "yaml yml toml ini cfg conf lock env log out err bak old orig swp md5 sha1 sha256 url lnk",
        "tmp ipynb pkl pickle identifier",  # as in a.txt:Zone.Identifier, which WSL shows
        "png jpg jpeg gif svg webp tif tiff bmp ico wav mp3 flac ogg m4a mp4 mkv mov avi",
        "bin vec model vocab kv npy npz pt pth h5 safetensors db rds rdata dta sav so dll exe",
    )
    for suffix in suffixes.split()
}
_ABOUT = re.compile(
    r"([0_]*(read[-_ ]?me([-_ ]\w{1,9})?|(readme|liesmich|lisezmoi|leeme)([-_ ].*)?)"
    r"|licen[cs]e(-[a-z]+)?|copying|citation|changelog|contributing"
    r"|requirements|meta[-_]?data|manifest|dataset_(infos?|dict)|([\w-]+-)?(md5|sha\d+|check)sums?"
    r"|(make|snake|docker)file|stop[-_]?words|vocab|questions-(words|phrases)"
    r"|dumpstatus|\w+-\w+-pages-articles-multistream-index\d*)"
    r"(\.[\w-]+){0,2}",
    re.IGNORECASE,
)
_ABOUT_WITHOUT_SUFFIX = re.compile(r"AUTHORS|CONTENTS|INSTALL|NOTICE|TODO|VERSION|_\w+")  # _SUCCESS


def uncompressed_name(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path


def format_suffix(path: Path) -> str:
    """The suffix under any compression, in lower case. `en.00001-of-00008` has none."""
    suffix = uncompressed_name(path).suffix.lower()
    if suffix.startswith(".xml-p"):  # Wikimedia adds a page range when it splits a dump
        return ".xml"
    return suffix if re.fullmatch(r"\.\d?[a-z][a-z0-9]{0,10}~?", suffix) else ""


def series(path: Path) -> str:
    """What the names of numbered files share."""
    return re.sub(r"[0-9]+", "0", str(path))


def is_about_the_data(path: Path) -> bool:
    return bool(_ABOUT.fullmatch(path.name) or _ABOUT_WITHOUT_SUFFIX.fullmatch(path.name))


def is_never_text(path: Path) -> bool:
    return format_suffix(path) in _NOT_TEXT or path.name.endswith("~")


def course_part(path: Path) -> int | None:
    """The number of one of the course's parts. A download's name starts with a hash."""
    found = re.fullmatch(r"(?:[0-9a-f]{8}-)?wiki_texts_part_([0-9]+)(\.\w+)*", path.name)
    return int(found[1]) if found else None


def names_of(paths: Sequence[object], most: int = 3) -> str:
    """A few names, and how many more there are."""
    return ", ".join(map(str, paths[:most])) + (
        f" and {len(paths) - most:,} more" if paths[most:] else ""
    )

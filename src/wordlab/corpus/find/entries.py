"""How an entry of `corpus:` is spelled in identities and in labels."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

NAMED = ("starter", "course", "text8")


def is_url(entry: str) -> bool:
    return entry.lower().startswith(("http://", "https://"))


def short_label(entry: str) -> str:
    if is_url(entry):
        address = urlsplit(entry)
        return Path(unquote(address.path)).name or address.hostname or "download"
    path = Path(entry).expanduser().resolve() if entry in (".", "..") else Path(entry)
    return f"{path.parent.name}/{path.name}".lstrip("/") if "*" in path.name else path.name


def one_spelling(entry: str) -> str:
    """One spelling for a path: relative inside the working folder, so that the folder can move."""
    if entry in NAMED or is_url(entry):
        return entry
    path = Path(entry).expanduser()
    path = path.resolve() if ".." in path.parts else path.absolute()
    place = str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
    return f"./{place}" if place in NAMED else place


def label_of(entry: str, depth: int) -> str:
    """The last `depth` pieces of a path or an address."""
    if is_url(entry):
        return (
            short_label(entry)
            if depth == 1
            else "/".join(entry.partition("://")[2].split("/")[-depth:])
        )
    return entry if entry in NAMED else str(Path(*Path(entry).parts[-depth:]))


def as_entry(value: object) -> str:
    """A Path is always a path, even if it reads `text8`."""
    return f"./{value}" if not isinstance(value, str) and str(value) in NAMED else str(value)

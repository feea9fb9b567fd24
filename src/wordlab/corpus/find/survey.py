"""A look at the start of a corpus's files, so that what cannot be read is refused at once."""

from collections import Counter
from pathlib import Path

from wordlab.corpus.formats import BY_SUFFIX, DUMP, Format, format_of
from wordlab.corpus.formats.names import format_suffix
from wordlab.corpus.formats.reading import Reading
from wordlab.errors import WordlabError

FILES_OPENED = 100  # of each suffix; the job that reads the others checks them


class Survey(dict[Path, Format]):
    """The format of each file that is asked for."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self._seen: Counter[str] = Counter()

    def __missing__(self, path: Path) -> Format:
        suffix = format_suffix(path)
        self._seen[suffix] += 1
        is_opened = self._seen[suffix] <= FILES_OPENED
        found = (not is_opened and BY_SUFFIX.get(suffix)) or format_of(path, self.reading)
        if is_opened and found is not DUMP:
            next(found.read(path, self.reading), None)
        self[path] = found
        return found


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError as error:
        raise WordlabError(f"corpus: {path}: {error.strerror}") from error

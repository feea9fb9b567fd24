"""Where a corpus's files come from: the disk, an address, or a name that wordlab knows."""

import re
from dataclasses import dataclass
from pathlib import Path

from wordlab.corpus.find.entries import is_url, short_label
from wordlab.corpus.find.survey import Survey, size_of
from wordlab.corpus.formats import DUMP, TEXT, Format
from wordlab.corpus.formats.names import DATA, DOWNLOADS, format_suffix, uncompressed_name
from wordlab.corpus.formats.refusals import refuse_by_name
from wordlab.errors import WordlabError
from wordlab.files.built_in import BUILT_IN
from wordlab.files.naming import digest
from wordlab.gensim_extra import require_gensim

_STARTER_DUMP = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
_TEXT8_BYTES = 33_000_000
_COURSE_PART_BYTES = 693_000_000
_COURSE_DRIVE_IDS = (
    "1jiu9E1NalT2Y8EIuWNa1xf2Tw1f1XuGd",
    "1ABblLRd9HXdXvaNv8H9fFq984bhnowoG",
    "1z2VFNhpPvCejTP5zyejzKj5YjI_Bn42M",
    "1VKjded9BxADRhIoCzXy_W8uzVOTWIf0g",
    "16mBeG26m9LzHXdPe8UrijUIc6sHxhknz",
    "17JFvxOH-kc-VmvGkhG7p3iSZSpsWdgJI",
    "19IvB2vOJRGlrYulnTXlZECR8zT5v550P",
    "1sjwO8A2SDOKruv6-8NEq7pEIuQ50ygVV",
    "1s7xKWJmyk98Jbq6Fi1scrHy7fr_ellUX",
    "17eQXcrvY1cfpKelLbP2BhQKrljnFNykr",
    "1J5TAN6bNBiSgTIYiPwzmABvGhAF58h62",
)
_GENSIM_CORPORA = re.compile(
    "20-newsgroups|fake-news|patent-2017|quora-duplicate-questions|text8|wiki-english-20171001"
    "|semeval-2016-2017-task3-subtask(A-unannotated|BC)"
)


@dataclass(frozen=True)
class Download:
    source: str  # a URL, `drive:ID` or `gensim:NAME`
    path: Path


@dataclass(frozen=True)
class SourceFile:
    """Nothing here changes when the file is downloaded, or the next run would start over."""

    path: Path
    format: Format | None  # None if only the download will tell
    size: int | None  # bytes as stored, compressed or not; of a download, those expected
    download: Download | None = None


def local_file(path: Path, survey: Survey) -> SourceFile:
    return SourceFile(path, size=size_of(path), format=survey[path])


def _remote(source: str, path: Path, known: Format | None, size: int | None = None) -> SourceFile:
    return SourceFile(path, known, size, Download(source, path))


def file_at(url: str) -> SourceFile:
    if not is_url(url):
        raise WordlabError(f"corpus: {url}: only http and https addresses can be downloaded")
    name = Path(short_label(url))
    refuse_by_name(name)
    # The suffixes say how the file is read, so only the rest may be shortened.
    safe_name = re.sub(r"[^A-Za-z0-9._-]+", "_", name.name)[-100:]
    path = DOWNLOADS / f"{digest(url)[:8]}-{safe_name}"
    return _remote(url, path, DUMP if format_suffix(path) == ".xml" else None)


def _course(survey: Survey) -> list[SourceFile]:
    """Each part from data/ if it was put there by hand, and otherwise from Drive."""
    files = []
    for number, drive_id in enumerate(_COURSE_DRIVE_IDS):
        name = f"wiki_texts_part_{number}.txt.gz"
        by_hand = [path for path in (DATA / name, uncompressed_name(DATA / name)) if path.exists()]
        size = _COURSE_PART_BYTES if number < 10 else 0
        from_drive = _remote(f"drive:{drive_id}", DOWNLOADS / name, TEXT, size)
        files.append(local_file(by_hand[0], survey) if by_hand else from_drive)
    return files


def named_files(name: str, survey: Survey) -> list[SourceFile]:
    if name == "text8":
        require_gensim("corpus: text8")
        return [_remote("gensim:text8", DOWNLOADS / "text8.gz", TEXT, _TEXT8_BYTES)]
    starter = BUILT_IN / _STARTER_DUMP
    return _course(survey) if name == "course" else [SourceFile(starter, DUMP, size_of(starter))]


def gensim_download(source: str) -> Download | None:
    """The download of vectors that a gensim-data name stands for, or None if `source` is a path."""
    if Path(source).exists():
        return None
    if _GENSIM_CORPORA.fullmatch(source):
        raise WordlabError(
            f"pretrained: {source} is one of gensim-data's corpora, and holds text, not vectors; "
            "give a vector file, or a model such as glove-wiki-gigaword-100"
        )
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+){2,}", source):
        return None
    require_gensim(f"pretrained: {source} is no file, and as a name in gensim-data it")
    return Download(f"gensim:{source}", DOWNLOADS / f"{source}.gz")

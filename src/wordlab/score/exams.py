"""Which exams a run has, and under which names. The plan imports this, so it stays light."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from wordlab.errors import WordlabError
from wordlab.files.built_in import BUILT_IN
from wordlab.score.questions import GOOGLE, Exam, exam_name, google_exam, read_exam
from wordlab.score.rated_pairs import PairSet, holds_pairs, read_pairs

CLOZE = "cloze"
SIMILARITY_FILES = {"wordsim353": "wordsim353.tsv", "simlex999": "simlex999.txt"}


def read_set(path: Path) -> Exam | PairSet:
    """Analogies or rated pairs: the content tells which."""
    return read_pairs(path) if not path.is_dir() and holds_pairs(path) else read_exam(path)


def built_in_pairs() -> list[PairSet]:
    return [
        replace(read_pairs(BUILT_IN / file, name), own=False, built_in=True)
        for name, file in SIMILARITY_FILES.items()
    ]


def read_sets(paths: Sequence[Path]) -> list[Exam | PairSet]:
    """These sets and the built-in pairs, each under a name that suits a column or a file."""
    built_in = {one.name: one for one in built_in_pairs()}
    sets: dict[str, Exam | PairSet] = {}
    for path in paths:
        found, stem = read_set(path), exam_name(path)
        if isinstance(found, PairSet) and stem in built_in and found.pairs == built_in[stem].pairs:
            built_in[stem] = replace(built_in[stem], own=True)
            continue
        names = chain([stem], (f"{stem}_{copy}" for copy in count(2)))
        name = next(name for name in names if name not in {GOOGLE, CLOZE, *built_in, *sets})
        sets[name] = replace(found, name=name)
    return [*sets.values(), *built_in.values()]


def analogy_exams(paths: Sequence[Path]) -> list[Exam]:
    """Google's set, and the analogies among these."""
    return [google_exam(), *(one for one in read_sets(paths) if isinstance(one, Exam))]


def exam_names(paths: Sequence[Path]) -> list[str]:
    names = [one.name for one in read_sets(paths)] if paths else SIMILARITY_FILES
    return [GOOGLE, CLOZE, *names]


def check_exams(paths: Sequence[Path], leading: str | None) -> None:
    """Refuse a file that fits no kind of exam, and an `exam` that names none."""
    names = exam_names(paths)
    if leading is not None and leading not in names:
        raise WordlabError(
            f"exam: there is no exam named {leading!r}; choose one of {', '.join(names)}, "
            "or list its file under `questions`"
        )

"""Analogy questions: Google's format, the course's CSV, and folders in the layout of BATS."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, permutations
from pathlib import Path
from typing import NamedTuple

from wordlab.corpus.formats.tables import SPACES, Cells, Table, headed_table, heading
from wordlab.errors import WordlabError
from wordlab.files.built_in import BUILT_IN
from wordlab.vocabulary.folding import fold

GOOGLE = "google"
SEMANTIC, SYNTACTIC = "semantic", "syntactic"
MAX_QUESTIONS = 2_000_000

COLONS = (":", "\N{FULLWIDTH COLON}")

_UNNAMED_CATEGORY = "questions"
_NOT_RELATIONS = {"readme", "license", "licence"}
_SYNTACTIC_NAME = re.compile(r"gram|[id]\d\d\b")  # Google's grammar; BATS's morphology
_FIRST_WORDS = ("word1", "word2", "word3")
_ANSWERS = ("word4", "target", "answer")


class Question(NamedTuple):
    """a is to b as c is to any of the answers. Words keep the file's spelling."""

    a: str
    b: str
    c: str
    answers: tuple[str, ...]
    category: str
    kind: str


@dataclass(frozen=True)
class Exam:
    name: str
    questions: list[Question]

    @cached_property
    def folded(self) -> dict[str, str]:
        """Each word of the exam, with the form in which it is looked up."""
        words = {word for a, b, c, answers, _, _ in self.questions for word in (a, b, c, *answers)}
        return {word: fold(word) for word in sorted(words)}

    @cached_property
    def categories(self) -> dict[str, list[int]]:
        """The places of each category's questions."""
        members: dict[str, list[int]] = {}
        for place, question in enumerate(self.questions):
            members.setdefault(question.category, []).append(place)
        return members


def exam_name(path: Path) -> str:
    stem = re.sub(r"(\.(txt|csv|tsv|gz|bz2|xz|zst))+$", "", fold(path.absolute().name))
    return re.sub(r"\W+", "_", stem).strip("_")[:40] or "questions"


def google_exam() -> Exam:
    return read_exam(BUILT_IN / "questions-words.txt", GOOGLE)


def read_exam(path: Path, name: str | None = None) -> Exam:
    found = _bats_questions(path) if path.is_dir() else _file_questions(path)
    questions = list(islice(found, MAX_QUESTIONS + 1))
    if not questions:
        raise WordlabError(f"{path}: holds no question")
    if len(questions) > MAX_QUESTIONS:
        raise WordlabError(f"{path}: makes over {MAX_QUESTIONS:,} questions")
    return Exam(name or exam_name(path), questions)


def course_rows(exam: Exam) -> list[dict[str, str]]:
    """The exam in the columns of the course's questions-words.csv."""
    return [
        {
            "Question": f"{a} {b} {c} {answers[0]}",
            "Category": kind.title(),
            "SubCategory": f": {category}",
        }
        for a, b, c, answers, category, kind in exam.questions
    ]


def is_question_header(cells: Cells) -> bool:
    """The course's, or one with a column for each word."""
    names = {*map(heading, cells)}
    if names.issuperset(_FIRST_WORDS):
        return True
    # "question,answer,7" is a rated pair, and "question questions ox oxen" a question.
    is_question = len(cells) == 4 and all(cells) and not names & {"category", "subcategory"}
    return "question" in names and not is_question and not re.search(r"\d", "".join(cells))


def _file_questions(path: Path) -> Iterator[Question]:
    table = headed_table(path, is_question_header)
    return _table_questions(table) if table else _google_questions(path)


def _google_questions(path: Path) -> Iterator[Question]:
    category, kind = _UNNAMED_CATEGORY, SEMANTIC
    for number, words in Table(path, SPACES).rows():
        if words[0].startswith(COLONS):
            category = _category(" ".join(words))
            kind = _kind(category)
        elif not _is_comment(words):
            yield _question(words, category, kind, path, number)


def _is_comment(words: list[str]) -> bool:
    """Google's own copy starts with a // line. Four words that start with a hashtag are asked."""
    return words[0] in ("#", "//") or (words[0].startswith(("#", "//")) and len(words) != 4)


def _table_questions(table: Table) -> Iterator[Question]:
    names = [*map(heading, table.names)]
    answer = [name for name in _ANSWERS if name in names][:1]
    columns = ["question"] if "question" in names else [*_FIRST_WORDS, *answer]
    for number, cells in table.rows():
        row = dict(zip(names, cells, strict=False))
        category = _category(row.get("subcategory") or row.get("category") or row.get("type", ""))
        kind = row.get("category", "").strip().lower()
        kind = kind if kind in (SEMANTIC, SYNTACTIC) else _kind(category)
        words = [row.get(name, "").strip() for name in columns]
        words = words[0].split() if len(words) == 1 else [*filter(None, words)]
        yield _question(words, category, kind, table.path, number)


def _bats_questions(folder: Path) -> Iterator[Question]:
    """Each file is a relation, with a pair a line. Every two of its pairs make a question."""
    for path in sorted(folder.rglob("*.txt")):
        parts = path.relative_to(folder).parts
        if any(part.startswith(".") for part in parts) or path.stem.lower() in _NOT_RELATIONS:
            continue
        category = _category(path.stem)
        kind = _kind(category)
        pairs = [_pair(cells, path, number) for number, cells in Table(path, SPACES).rows()]
        for (a, (b, *_)), (c, answers) in permutations(pairs, 2):
            yield Question(a, b, c, answers, category, kind)


def _pair(cells: Cells, path: Path, number: int) -> tuple[str, tuple[str, ...]]:
    word, *rest = re.sub(" ?/ ?", "/", " ".join(cells)).split(" ")
    answers = tuple(filter(None, rest[0].split("/"))) if len(rest) == 1 else ()
    if not answers:
        raise WordlabError(
            f"{path}, line {number}: expected a word and its answers, as in 'cat kitten/kitty'"
        )
    return word, answers


def _question(words: list[str], category: str, kind: str, path: Path, number: int) -> Question:
    if len(words) != 4:
        raise WordlabError(
            f"{path}, line {number}: a question is four words separated by spaces, "
            f"but this one has {len(words)}; in a file of rated pairs, each line is two words "
            "and a number"
        )
    return Question(words[0], words[1], words[2], (words[3],), category, kind)


def _category(heading: str) -> str:
    name = heading.strip().lstrip(":\N{FULLWIDTH COLON}")
    return fold(" ".join(name.split())) or _UNNAMED_CATEGORY


def _kind(category: str) -> str:
    return SYNTACTIC if _SYNTACTIC_NAME.match(category) else SEMANTIC

"""Analogy questions: Google's format, the course's CSV, and folders in the layout of BATS."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, pairwise, permutations
from pathlib import Path
from typing import NamedTuple

from wordlab.errors import WordlabError
from wordlab.files.built_in import BUILT_IN
from wordlab.score.question_files import Lines, exam_name, numbered_lines, unquoted
from wordlab.vectors.folding import fold

GOOGLE = "google"
SEMANTIC, SYNTACTIC = "semantic", "syntactic"
MAX_QUESTIONS = 2_000_000

_TITLE_LINES = 10  # a spreadsheet's export may have a title above the header
_COLONS = (":", "\N{FULLWIDTH COLON}")
_UNNAMED_CATEGORY = "questions"
_NOT_RELATIONS = {"readme", "license", "licence"}
_SYNTACTIC_NAME = re.compile(r"gram|[id]\d\d\b")  # Google's grammar; BATS's morphology
_CSV_HEADER = re.compile(r"""(?:^|([,;\t]))[ "]*question[ "]*(?:([,;\t])|$)""", re.IGNORECASE)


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


def is_marked_as_analogies(head: Sequence[str]) -> bool:
    """Whether a category's heading stands above a question, or the course's header anywhere."""
    headed = any(
        line.lstrip().startswith(_COLONS) and len(below.split()) == 4
        for line, below in pairwise(head)
    )
    # "question,answer,7" is a rated pair.
    return headed or any(_header_delimiter(line) for line in head if not re.search(r"\d", line))


def _header_delimiter(line: str) -> str | None:
    if not (header := _CSV_HEADER.search(line)):
        return None
    delimiter = header[1] or header[2] or ","
    is_question = delimiter == "\t" and len(line.split()) == 4 and "category" not in line.lower()
    return None if is_question else delimiter


def _file_questions(path: Path) -> Iterator[Question]:
    lines = numbered_lines(path)
    head = list(islice(lines, _TITLE_LINES))
    for place, (_, line) in enumerate(head):
        if delimiter := _header_delimiter(line):
            return _csv_questions(path, chain(head[place:], lines), delimiter)
    return _google_questions(path, chain(head, lines))


def _google_questions(path: Path, lines: Lines) -> Iterator[Question]:
    category, kind = _UNNAMED_CATEGORY, SEMANTIC
    for number, line in lines:
        words = line.split()
        if words[0].startswith(_COLONS):
            category = _category(line)
            kind = _kind(category)
        elif not _is_comment(words):
            yield _question(words, category, kind, path, number)


def _is_comment(words: list[str]) -> bool:
    """Google's own copy starts with a // line. Four words that start with a hashtag are asked."""
    return words[0] in ("#", "//") or (words[0].startswith(("#", "//")) and len(words) != 4)


def _csv_questions(path: Path, lines: Lines, delimiter: str) -> Iterator[Question]:
    header: list[str] = []
    for number, line in lines:
        try:
            (cells,) = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        except csv.Error as error:
            raise WordlabError(f"{path}, line {number}: {error}") from None
        names = [re.sub(r"[\s_-]", "", cell).lower() for cell in cells]
        if not header or names == header:
            header = names
        elif any(names):
            row = dict(zip(header, cells, strict=False))
            category = _category(row.get("subcategory") or row.get("category", ""))
            kind = row.get("category", "").strip().lower()
            kind = kind if kind in (SEMANTIC, SYNTACTIC) else _kind(category)
            yield _question(row.get("question", "").split(), category, kind, path, number)


def _bats_questions(folder: Path) -> Iterator[Question]:
    """Each file is a relation, with a pair a line. Every two of its pairs make a question."""
    for path in sorted(folder.rglob("*.txt")):
        parts = path.relative_to(folder).parts
        if any(part.startswith(".") for part in parts) or path.stem.lower() in _NOT_RELATIONS:
            continue
        category = _category(path.stem)
        kind = _kind(category)
        pairs = [_pair(line, path, number) for number, line in numbered_lines(path)]
        for (a, (b, *_)), (c, answers) in permutations(pairs, 2):
            yield Question(a, b, c, answers, category, kind)


def _pair(line: str, path: Path, number: int) -> tuple[str, tuple[str, ...]]:
    cells = "/".join(part.strip() for part in line.split("/")).split()
    word, *rest = map(unquoted, cells)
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

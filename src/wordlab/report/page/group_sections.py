"""The report's section on the words that groups of documents, or corpora, use differently."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from string import ascii_lowercase

from wordlab.comparison.record import GroupComparison, WordResult
from wordlab.report.analysis.run import Record
from wordlab.report.figures.course_plot import course_plot
from wordlab.report.page.exhibits import Exhibits, Picture, Table
from wordlab.report.page.word_lookup import Company, Entry

_IN_THE_SENTENCE = 5
_MOST_PLOTS = 20


@dataclass(frozen=True)
class GroupSection:
    found: GroupComparison
    marked: list[WordResult]
    named: list[WordResult]
    plots: dict[str, Picture]
    tables: list[Table | None]

    @property
    def by(self) -> str | None:
        return self.found.by

    @property
    def sentence(self) -> str:
        found, leaders = self.found, [one.word for one in self.marked[:_IN_THE_SENTENCE]]
        if not found.groups:
            return " ".join(found.notes)
        most = f" The largest changes: {', '.join(leaders)}." if leaders else ""
        return f"In {found.corpus}, {found.finding[0].lower()}{found.finding[1:]}{most}"

    @property
    def entries(self) -> dict[str, Entry]:
        def companies(one: WordResult) -> list[Company]:
            return [
                Company(name, n, one.neighbours.get(name, [])) for name, n in one.counts.items()
            ]

        return {one.word: Entry(one.verdict, companies(one)) for one in self.found.words}


def group_sections(files: Iterable[Path], exhibits: Exhibits) -> list[GroupSection]:
    comparisons = (GroupComparison.from_json(json.loads(file.read_bytes())) for file in files)
    return [_section(found, exhibits) for found in comparisons]


def _section(found: GroupComparison, exhibits: Exhibits) -> GroupSection:
    by_word = {one.word: one for one in found.words}
    named = [by_word[word] for word in found.named]
    plots = {
        one.word: exhibits.figure(f"course {one.word}", course_plot(one))
        for one in [one for one in named if one.course][:_MOST_PLOTS]
    }
    passages = [
        {"word": one.word, "group": group, "passage": passage.text, "source": passage.source}
        for one in found.words
        for group, own in one.passages.items()
        for passage in own
    ]
    courses = [
        {"word": one.word, "group": group, "count": one.counts[group], **vars(step)}
        for one in named
        for group, step in one.course.items()
    ]
    tables = [
        exhibits.table("changed words", [_row(one, found.by) for one in found.words]),
        exhibits.table("passages", passages),
        exhibits.table("courses", courses),
    ]
    return GroupSection(found, [one for one in found.words if one.changed], named, plots, tables)


def _row(one: WordResult, by: str | None) -> Record:
    p = one.p and Decimal(one.p_text)
    row: Record = {"word": one.word, "change": one.change, "p": p, "changed": one.changed}
    for number, (name, count) in enumerate(one.counts.items()):
        own = ascii_lowercase[number] if len(one.counts) <= len(ascii_lowercase) else number + 1
        row[f"{'group' if by else 'corpus'}_{own}"] = name
        row[f"count_{own}"] = count
        row[f"neighbours_{own}"] = " ".join(one.neighbours.get(name, []))
    return row

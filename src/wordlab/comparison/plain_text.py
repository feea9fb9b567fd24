"""Comparisons and passages as the terminal shows them."""

import textwrap
from pathlib import Path

from wordlab.comparison.changes import Leads
from wordlab.comparison.record import GroupComparison, Passage, WordResult
from wordlab.terminal.columns import aligned, figure, printable
from wordlab.terminal.plurals import counted

_WIDTH = 100


def comparison_text(found: GroupComparison) -> str:
    groups = [[one.name, f"{one.documents:,}", f"{one.tokens:,}"] for one in found.compared]
    blocks = [
        aligned([["group", f"{found.unit}s", "tokens"], *groups]),
        "\n".join(map(printable, [*found.remarks, found.finding, found.assumption])),
    ]
    if found.named:
        blocks += map(_named_word, found.words)
        if found.advice:
            blocks.append(printable(found.advice))
    elif found.words:
        blocks.append(_list(found))
    return "\n\n".join(blocks)


def passages_text(word: str, counts: dict[str, int], passages: dict[str, list[Passage]]) -> str:
    blocks = []
    for group, own in passages.items():
        blocks.append(
            printable(f"{word} in {group}: {len(own)} of {counted(counts[group], 'use')}")
        )
        for passage in own:
            lines = textwrap.wrap(printable("{}*{}*{}".format(*passage.parts)), _WIDTH - 2)
            blocks.append(
                "".join(f"  {line}\n" for line in lines) + f"    ({printable(passage.source)})"
            )
    return "\n\n".join(blocks)


def leads_text(leads: Leads, a: Path, b: Path) -> str:
    rows = [["word", "change", "nearest words"]]
    for one in leads.words:
        rows += [[one.word, f"{figure(one.change, 1):>5}", f"A: {', '.join(one.neighbours_a)}"]]
        rows += [["", "", f"B: {', '.join(one.neighbours_b)}"]]
    return (
        f"A: {printable(str(a))}\nB: {printable(str(b))}\n"
        f"{leads.shared:,} shared words, at a median distance of "
        f"{leads.median_distance:.2f}. These are leads: to test them, give the texts and --by."
        f"\n\n{aligned(rows, text_columns=3)}"
    )


def _list(found: GroupComparison) -> str:
    rows = [["word", "change", "p", "group", "count", "nearest words"]]
    for one in found.words:
        head = [one.word, figure(one.change) + "*" * bool(one.changed), one.p_text]
        for name, count in one.counts.items():
            if name in one.neighbours:
                rows.append([*head, name, f"{count:>5,}", ", ".join(one.neighbours[name])])
                head = [""] * len(head)
    ends = ["* is beyond chance."] * bool(found.changed)
    if (more := found.changed - len(found.words)) > 0:
        ends.append(f"{more:,} more are marked: -n {found.changed} lists them all.")
    else:
        ends.append("Chance could explain any unmarked word.")
    return f"{aligned(rows, text_columns=6)}\n\n{' '.join(ends)}"


def _named_word(one: WordResult) -> str:
    heading = printable(f"{one.word}: {one.verdict}")
    if not any(one.counts.values()):
        return heading
    first = next(iter(one.course), None)
    rows = [["  group", "count", *["distance (95% interval)"] * bool(first), "nearest words"]]
    for name, count in one.counts.items():
        distance = "(the start)" if name == first else "-"
        if name != first and (step := one.course.get(name)):
            distance = f"{step.distance:.2f} ({step.low:.2f} to {step.high:.2f})"
        near = ", ".join(one.neighbours.get(name, ["(too rare here)"]))
        rows.append([f"  {name}", f"{count:>5,}", *[distance] * bool(first), near])
    return f"{heading}\n{aligned(rows, text_columns=4)}"

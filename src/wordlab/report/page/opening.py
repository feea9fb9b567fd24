"""The sentences that open the page and end a run: what was trained on, and what came of it."""

from collections.abc import Iterator

from wordlab.methods import method_for
from wordlab.report.analysis.comparisons import Comparer, Comparison, is_telling
from wordlab.report.analysis.intervals import BETTER, WITHIN_NOISE, WORSE
from wordlab.report.analysis.run import Run, ScoredModel
from wordlab.report.analysis.wording import describe, in_words, listed, number, signed
from wordlab.score.exams import CLOZE
from wordlab.score.sheets import Sheet
from wordlab.terminal.plurals import counted
from wordlab.vocabulary.account import cap_note, loss_note

_NAMED = 3  # in one sentence; the table of findings has the rest
_RULES = {
    "words": "letters and digits of any script, in lower case",
    "english": "a to z, in lower case",
    "letters": "letters of any script, in lower case",
    "whitespace": "whatever stands between spaces",
}


def text_used(run: Run) -> str:
    model = run.baseline.first
    statistics, rule = model.text.statistics, model.settings["tokens"]
    limited = ", cut by max_tokens" if model.settings["max_tokens"] else ""
    return (
        f"The baseline is trained on {in_words(model.shown, ['ratio'])} of {model.corpus}"
        f"{limited}: {counted(statistics['articles'], 'article')} and "
        f"{counted(statistics['tokens'], 'token')}, "
        f"under the token rule {rule} ({_RULES[rule]})."
    )


def losses(run: Run) -> list[str]:
    """What the token rule and the cap dropped: once for each corpus and setting."""
    notes: dict[tuple[str, str], str] = {}
    for sample, model in run.samples.items():
        rule = model.settings["tokens"]
        if note := loss_note(sample.statistics, rule):
            notes.setdefault((model.settings["corpus"], rule), f"In {model.corpus}, {note}.")
        if note := cap_note(sample.statistics):
            notes.setdefault((model.settings["corpus"], "cap"), f"In {model.corpus}, {note}.")
    return list(notes.values())


def findings(comparer: Comparer) -> list[str]:
    return [sentence[0].upper() + sentence[1:] for sentence in _Narrator(comparer).sentences()]


def why_not(sheet: Sheet) -> str:
    """Why an exam tells nothing of a model."""
    if sheet.barely_covered:
        return f"it knows the words of {number(sheet.coverage, 1)}% of the {sheet.noun}"
    return sheet.absent or "it scores near chance, as all the models do"


def unit(sheet: Sheet) -> str:
    return "%" if "%" in sheet.measure else ""


class _Narrator:
    """Every sentence starts with a word of ours, since a user's name must keep its case."""

    def __init__(self, comparer: Comparer) -> None:
        self.comparer, self.run, self.sheet = comparer, comparer.run, comparer.leading
        self._explained: set[str] = set()

    def sentences(self) -> Iterator[str]:
        if not self.comparer.tells(self.run.exam):
            yield self._no_exam()
            return
        judged = [row for row in self.comparer.findings if row.difference.judged]
        trained = [row for row in judged if row.variant.first.sample]
        plain = [row for row in trained if row.against_baseline and row.exam == self.run.exam]
        yield self._baseline()
        yield from self._changes(plain)
        yield from self._splits(trained)
        apart = [row for row in trained if row not in plain]
        for row in apart[:_NAMED]:
            yield f"in the experiment {row.experiment.name}, {self._outcome(row)}"
        pretrained = [row for row in judged if row not in trained]
        for row in pretrained[:_NAMED]:
            yield f"the pretrained {self._outcome(row)}"
        if rest := len(apart[_NAMED:]) + len(pretrained[_NAMED:]):
            yield f"the table has {counted(rest, 'more comparison')}."
        seeds = self.comparer.judge(self.run.exam).seeds
        if seeds.degrees_of_freedom:
            yield f"another seed alone moves a score by about {number(seeds.variance**0.5)} points."

    def _no_exam(self) -> str:
        sheet, cloze = self.sheet, self.comparer.sheets[CLOZE]
        text = (
            f"there are no verdicts, as {sheet.title} cannot judge the baseline: {why_not(sheet)}."
        )
        if cloze is not sheet and not is_telling(cloze):
            text += f" Nor can {cloze.title}: {why_not(cloze)}."
        remedies = ["name an exam of your own under questions"]
        if cloze.absent:
            remedies.append("give cloze a corpus of many articles and a ratio of at most 0.95")
        if others := [name for name in self.comparer.sheets if self.comparer.tells(name)]:
            remedies.append(f"set exam to {' or '.join(others)}")
        return f"{text} You can {', or '.join(reversed(remedies))}."

    def _baseline(self) -> str:
        baseline, sheet = self.run.baseline, self.sheet
        model, runs = baseline.first, len(baseline.models)
        return (
            f"the baseline, {model.settings['method']}{self._explain(model)} in "
            f"{in_words(model.shown, ['vector_size'])}, "
            f"scores {number(baseline.score(sheet.name))}{unit(sheet)} on {sheet.title}"
            + (f", as the mean of {runs} seeds" if runs > 1 else "")
            + (f"; chance is {sheet.chance:g}{unit(sheet)}." if sheet.chance else ".")
        )

    def _changes(self, rows: list[Comparison]) -> Iterator[str]:
        better, worse, unclear = (
            [row for row in rows if row.verdict == verdict]
            for verdict in (BETTER, WORSE, WITHIN_NOISE)
        )
        if better:
            yield self._best(rows[0], rows[1:])
        elif rows:
            yield "no change beats the baseline by more than noise."
        if worse:
            yield f"worse than the baseline: {self._listed(worse[::-1])}."
        if unclear:
            yield f"within noise of the baseline: {self._listed(unclear)}."

    def _best(self, top: Comparison, others: list[Comparison]) -> str:
        tied = {variant.recipe for variant in self.comparer.ties(top.variant)}
        level = [row for row in others if row.variant.recipe in tied]
        behind = [row for row in others if row not in level and row.verdict == BETTER]
        named = f"{top.phrase}{self._explain(top.variant.first)}"
        gain = f"{number(top.score)}{unit(self.sheet)}, or {number(top.points)} points more"
        if top.also_changed:
            gain += f", with {counted(len(top.also_changed), 'other setting')} changed too"
        if level:
            text = f"no one change is best: {named} scores {gain}, but ties within noise with "
            text += f"{self._listed(level)}."
        else:
            text = f"the best change is {named}: {gain}."
        return text + (f" Also better: {self._listed(behind)}." if behind else "")

    def _splits(self, rows: list[Comparison]) -> Iterator[str]:
        """Where the verdict on the whole exam hides another on a part of it."""
        told = []
        for row in rows:
            clear = {name: one for name, one in row.parts.items() if one.verdict in (BETTER, WORSE)}
            if any(one.verdict != row.verdict for one in clear.values()):
                parts = [f"{d.verdict} on {name} ({signed(d.points)})" for name, d in clear.items()]
                told.append(f"{row.phrase} is {listed(parts)}")
        if told:
            rest = [f"and {len(told) - _NAMED} more"] if told[_NAMED:] else []
            yield f"by kind of question, {'; '.join(told[:_NAMED] + rest)}."

    def _outcome(self, row: Comparison) -> str:
        points = row.difference.points or 0.0
        gap = {
            BETTER: f"scores {number(points)} points more than",
            WORSE: f"scores {number(-points)} points less than",
        }.get(row.verdict, "is within noise of")
        shared = [key for key in row.experiment.varied if key not in (*row.changed, "seed")]
        both = "" if row.against_baseline else describe(row.variant.first.shown, shared)
        return (
            f"{row.phrase}{self._explain(row.variant.first)} {gap} {row.reference_phrase}"
            + ("" if row.exam == self.run.exam else f" on {row.sheet.title}")
            + (f", both with {both}." if both else ".")
        )

    def _listed(self, rows: list[Comparison]) -> str:
        """The first few, and every method, so that each is explained."""
        named = [row for n, row in enumerate(rows) if n < _NAMED or row.changed == ["method"]]
        rest = len(rows) - len(named)
        items = [
            f"{row.phrase} ({signed(row.difference.points)}"
            f"{self._explain(row.variant.first, '; {}')})"
            for row in (named if rest > 1 else rows)
        ]
        return listed([*items, f"{rest} more"] if rest > 1 else items)

    def _explain(self, model: ScoredModel, form: str = " ({})") -> str:
        """What a method is, the first time that it comes up."""
        if not model.sample or model.settings["method"] in self._explained:
            return ""
        self._explained.add(model.settings["method"])
        return form.format(method_for(model.settings).summary)

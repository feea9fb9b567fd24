"""report.html: one file that opens offline, and its figures and tables as files beside it."""

import base64
import hashlib
from importlib.metadata import version
from pathlib import Path

import jinja2

from wordlab.files.atomic import atomic, write_json
from wordlab.report.analysis import wording
from wordlab.report.analysis.chosen_words import choose_words
from wordlab.report.analysis.comparisons import Comparer
from wordlab.report.analysis.run import Record, Run
from wordlab.report.figures.drawing import report_style
from wordlab.report.page import (
    corpus_sections,
    error_sections,
    opening,
    score_sections,
    size_section,
    vector_sections,
    vocabulary_section,
)
from wordlab.report.page.closing import closing
from wordlab.report.page.exhibits import Exhibits
from wordlab.report.page.group_sections import group_sections
from wordlab.report.page.method_section import method
from wordlab.report.page.word_lookup import WordLookup
from wordlab.report.stages import PAGE_FILE
from wordlab.score.exams import analogy_exams
from wordlab.terminal.run_summary import CLOSING_FILE

_TEMPLATES = Path(__file__).with_name("templates")


def write_report(run: Run, folder: Path) -> None:
    comparer, exhibits = Comparer(run), Exhibits()
    with report_style():
        content = _content(comparer, exhibits)
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"wording": wording, "why_not": opening.why_not}
    environment.filters["label"] = run.label
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    script = (_TEMPLATES / "page.js").read_text("utf-8")
    # The page's policy lets only a script with this hash run.
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = environment.get_template("report.html").render(
        content, files=sorted(exhibits.files), script=script, script_hash=script_hash
    )
    exhibits.save(folder)
    write_json(folder / CLOSING_FILE, closing(comparer, content["changes"] + content["sentences"]))
    with atomic(folder / PAGE_FILE) as partial:
        partial.write_text(page, "utf-8")


def _content(comparer: Comparer, exhibits: Exhibits) -> Record:
    run = comparer.run
    google, *others = analogy_exams(run.questions)
    analogies = next((exam for exam in others if exam.name == run.exam), google)
    words = run.options["neighbours"]
    words = list(dict.fromkeys(choose_words(run.baseline.first.text) if words is None else words))
    corpus_groups = corpus_sections.corpus_groups(comparer)
    compared = group_sections(map(Path, run.manifest["comparisons"]), exhibits)
    lookup = WordLookup(run.baseline.first.text, words)
    for one in compared:
        name = f"by {one.by}" if one.by else f"in {one.found.corpus}"
        lookup.add_comparison(one.entries, name if compared[1:] else "")
    # The words come first if they are what the run is for.
    only_corpora = all("corpus" in row.changed for row in comparer.findings)
    return {
        "compared": compared,
        "groups_lead": any(one.by or only_corpora for one in compared),
        "changes": [one.sentence for one in compared],
        "lookup": lookup,
        "run": run,
        "comparer": comparer,
        "sheet": comparer.leading,
        "judged": comparer.tells(run.exam),
        "version": version("wordlab"),
        "text_used": opening.text_used(run),
        "token_losses": opening.losses(run),
        "sentences": opening.findings(comparer),
        "findings": score_sections.findings(comparer, exhibits),
        "experiments": score_sections.experiments(comparer, exhibits),
        "lost": error_sections.lost_to_filters(comparer, analogies, exhibits),
        "categories": score_sections.categories(comparer, exhibits),
        "size": size_section.by_size(comparer, exhibits),
        "mistakes": error_sections.mistakes(comparer, exhibits),
        "other_exams": score_sections.other_exams(comparer, exhibits),
        "corpora": corpus_sections.corpora(corpus_groups, exhibits),
        "corpus_neighbours": corpus_sections.corpus_neighbours(corpus_groups, words, exhibits),
        "analogies": comparer.sheets[analogies.name] if comparer.tells(analogies.name) else None,
        "vocabularies": vocabulary_section.vocabularies(run, analogies, exhibits),
        "words": words,
        "showcases": vector_sections.showcases(comparer, words, google, lookup, exhibits),
        "method": method(run, google, exhibits),
    }

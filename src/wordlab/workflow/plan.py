"""From a config to all the products that it asks for."""

import re
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from wordlab.config.grid import (
    NO_STOP_WORD_FILE,
    SAMPLE_DEFAULTS,
    Settings,
    completed,
    expand,
    with_corpus_defaults,
)
from wordlab.corpus.find.description import describe
from wordlab.corpus.find.origins import gensim_download
from wordlab.corpus.find.sources import resolve
from wordlab.errors import WordlabError
from wordlab.files.naming import digest, slug
from wordlab.files.streams import COMPRESSIONS
from wordlab.methods import method_for
from wordlab.score.exams import check_exams, exam_names
from wordlab.score.outcomes import predictions_file
from wordlab.vocabulary.stop_words import read_stopwords
from wordlab.workflow.inputs import Input, existing, stamped
from wordlab.workflow.manifest import manifest
from wordlab.workflow.parts import Text
from wordlab.workflow.products import (
    Cloze,
    Cooccurrence,
    PlannedModel,
    Pretrained,
    Product,
    Report,
    Sample,
    SampleText,
    Scores,
    Tables,
    TokenIds,
)


class Plan:
    def __init__(self, config: dict[str, Any]) -> None:
        self.products: dict[str, Product] = {}
        self._texts: dict[str, Text] = {}
        self._other_files = _other_files(config)
        try:
            corpus = self._text(config["baseline"]).corpus
            course, starter = corpus.is_course, corpus.starter
        except WordlabError:  # it is told by the first model that needs this corpus, if any does
            course = starter = False
        self.config = config = with_corpus_defaults(config, course, starter)

        grid = {name: [*map(self._model, rows)] for name, rows in expand(config).items()}
        self.experiments = {
            name: [*dict.fromkeys(self._add(model).name for model in models)]
            for name, models in grid.items()
        }
        self.models = self.all(PlannedModel)
        for model in self.models.values():
            model.sample = self._add(model.sample)
            model.cooccurrence = model.cooccurrence and self._add(model.cooccurrence)
        self.samples = self.all(Sample)
        self.texts = [*dict.fromkeys(sample.text for sample in self.samples.values())]
        self._add_text_stages()

        self.pretrained = _pretrained(config["pretrained"])
        self.questions = [
            existing(text, "questions", folder_too=True)
            for text in dict.fromkeys(config["questions"])
        ]
        self.scores = self._add_scores()
        self.tables = self._add(Tables(manifest(self)))
        local = (text.corpus for text in self.texts if not text.corpus.downloads)
        self.report = self._add(Report(self.tables, [*map(str, map(describe, local))]))

    def all[Kind: Product](self, kind: type[Kind]) -> dict[str, Kind]:
        return {name: one for name, one in self.products.items() if isinstance(one, kind)}

    @cached_property
    def baseline(self) -> str | None:
        """The name of the baseline's model, if an experiment holds it."""
        try:
            name = self._model(completed(self.config["baseline"])).name
        except WordlabError:
            return None
        return name if name in self.models else None

    @property
    def downloads(self) -> dict[str, Input]:
        files = [one.file for one in self.pretrained.values()]
        for text in self.texts:
            files += [*text.inputs, *(cleaned.dump for cleaned in text.dumps)]
        return {file.path.name: file for file in files if file.source}

    def _add[Kind: Product](self, product: Kind) -> Kind:
        return cast("Kind", self.products.setdefault(product.name, product))

    def _text(self, settings: Settings) -> Text:
        asked = digest(settings["corpus"], settings["article"], settings["text_column"])
        if asked not in self._texts:
            text = Text(resolve(settings["corpus"], settings, self._other_files))
            known = {(one.label, one.identity): one for one in self._texts.values()}
            self._texts[asked] = known.get((text.label, text.identity), text)
        return self._texts[asked]

    def _model(self, settings: Settings) -> PlannedModel:
        text = self._text(settings)
        settings = settings | text.corpus.reading | {"corpus": text.corpus.key}
        stopwords = []
        if settings["stopwords"] not in NO_STOP_WORD_FILE:
            hint = "; give keep, remove or a file of words"
            stopwords.append(existing(settings["stopwords"], "stopwords", hint))
        sample = Sample(text, {key: settings[key] for key in SAMPLE_DEFAULTS}, stopwords)
        window = method_for(settings).cooccurrence_window(settings)
        return PlannedModel(sample, Cooccurrence(sample, window) if window else None, settings)

    def _add_text_stages(self) -> None:
        for text in self.texts:
            for product in [*text.dumps, *text.parts[-1].earlier]:
                self._add(product)
        for sample in self.samples.values():
            if sample.stopwords:  # a fault in the file is told before any job
                read_stopwords(sample.settings["stopwords"], sample.settings["tokens"])
            seed, ratio = sample.settings["sample_seed"], sample.settings["ratio"]
            sample.token_ids = self._add_token_ids(sample, ratio)
            self._add(SampleText(sample.text, seed, ratio))

    def _add_token_ids(self, sample: Sample, ratio: float) -> list[TokenIds]:
        """The smallest finished pass that holds this ratio, or else one that serves them all."""
        text, (seed, segment) = sample.text, sample.pass_settings
        names = " ".join(folder.name for folder in TokenIds.place.glob(f"{text.label}-r*-part0-*"))
        begun = sorted({*map(float, re.findall(r"-r(\d\.\d+)-part0-", names))})
        for other in [*(one for one in begun if one >= ratio), max(self._ratios(sample))]:
            found = [TokenIds(part, seed, float(other), segment) for part in text.parts]
            if all(one.exists() for one in found):
                break
        return [*map(self._add, found)]

    def _ratios(self, sample: Sample) -> list[float]:
        alike = (one for one in self.samples.values() if one.text is sample.text)
        return [one.settings["ratio"] for one in alike if one.pass_settings == sample.pass_settings]

    def _add_scores(self) -> dict[str, Scores]:
        """By the name of what is scored. Pretrained vectors sit the baseline's cloze exam."""
        paths = [one.path for one in self.questions]
        check_exams(paths, self.config["exam"])
        self.predictions = [*map(predictions_file, exam_names(paths))]
        baseline = self.models[self.baseline or next(iter(self.models))].sample
        exams = {text: self._add(self._cloze(text, baseline)) for text in self.texts}
        sat: list[tuple[PlannedModel | Pretrained, Cloze]]
        sat = [(model, exams[model.sample.text]) for model in self.models.values()]
        sat += [(one, exams[baseline.text]) for one in self.pretrained.values()]
        return {
            one.name: self._add(Scores(one, cloze, self.questions, self.predictions))
            for one, cloze in sat
        }

    def _cloze(self, text: Text, baseline: Sample) -> Cloze:
        """A corpus's exam follows its sample that is most like the baseline."""

        def unlikeness(sample: Sample) -> list[bool]:
            wanted = self.config["baseline"]
            differs = [sample.settings[key] != wanted[key] for key in ("sample_seed", "tokens")]
            return [*differs, sample is not baseline]

        samples = [sample for sample in self.samples.values() if sample.text is text]
        stopwords = sorted({file for sample in samples for file in sample.stopwords})
        sample = min(samples, key=unlikeness)
        ratio = max((one for one in self._ratios(sample) if one < 1), default=0)
        return Cloze(sample, stopwords, ratio, self._add_token_ids(sample, ratio))


def _other_files(config: dict[str, Any]) -> list[str]:
    """Files that are no text to train on, though they may lie in a corpus's folder."""
    varied = (changes.get("stopwords", []) for changes in config.get("experiments", {}).values())
    stopwords = {config["baseline"]["stopwords"]}.union(*varied) - NO_STOP_WORD_FILE
    return [*config["questions"], *config["pretrained"], *sorted(stopwords)]


def _pretrained(sources: list[str]) -> dict[str, Pretrained]:
    found = {}
    for source in dict.fromkeys(sources):
        if download := gensim_download(source):
            file = stamped(download.path, download.source)
        else:
            file = existing(source, "pretrained", "; give a vector file or a gensim-data name")
        name = slug(Path(source).name, 80)
        for suffix in (*COMPRESSIONS, ".txt", ".bin", ".vec"):
            name = name.removesuffix(suffix)
        if name in found or name == "unnamed":
            name += f"-{digest(source)[:8]}"
        found[name] = Pretrained(name, source, file)
    return found

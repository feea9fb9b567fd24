"""From a config to all the products that it asks for."""

from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from wordlab.config import grid
from wordlab.config.grid import NO_STOP_WORD_FILE, Settings
from wordlab.corpus.find.description import describe, labels
from wordlab.corpus.find.origins import gensim_download
from wordlab.corpus.find.sources import resolve
from wordlab.errors import WordlabError
from wordlab.files.naming import digest, slug
from wordlab.files.streams import COMPRESSIONS
from wordlab.methods import method_for
from wordlab.score.exams import check_exams, exam_names
from wordlab.score.outcomes import predictions_file
from wordlab.vocabulary.filters import is_segmented
from wordlab.vocabulary.stop_words import read_stopwords
from wordlab.workflow import products
from wordlab.workflow.inputs import existing, stamped
from wordlab.workflow.manifest import manifest
from wordlab.workflow.parts import PlannedCorpus
from wordlab.workflow.places import RESULTS
from wordlab.workflow.products import PlannedModel, Pretrained, Product, Sample


class Plan:
    def __init__(self, config: dict[str, Any]) -> None:
        self.products: dict[str, Product] = {}
        self._texts: dict[str, PlannedCorpus] = {}
        self.other_files = _other_files(config)
        course = starter = False
        with suppress(WordlabError):  # it is told by a model that needs this corpus, if any does
            corpus = self._text(config["baseline"]).corpus
            course, starter = corpus.is_course, corpus.starter
        self.config = config = grid.with_corpus_defaults(config, course, starter)

        self.experiments = {
            name: [*dict.fromkeys(self._add_model(settings).name for settings in rows)]
            for name, rows in grid.expand(config).items()
        }
        self.models, self.samples = self.all(PlannedModel), self.all(Sample)
        self.baseline: str | None = None  # the name of its model, if an experiment holds it
        with suppress(WordlabError):
            name = self._model(grid.completed(config["baseline"])).name
            self.baseline = name if name in self.models else None
        baseline = self.models[self.baseline or next(iter(self.models))].sample
        self.texts = [*dict.fromkeys(sample.text for sample in self.samples.values())]
        exams = {text: self._add_text_stages(text, baseline) for text in self.texts}

        self.pretrained = _pretrained(config["pretrained"])
        listed = dict.fromkeys(config["questions"])
        self.questions = [existing(text, "questions", folder_too=True) for text in listed]
        paths = [one.path for one in self.questions]
        check_exams(paths, config["exam"])
        self.predictions = [*map(predictions_file, exam_names(paths))]
        self.scores: dict[str, products.Scores] = {}
        for name, one in (self.models | self.pretrained).items():
            cloze = exams[one.sample.text if isinstance(one, PlannedModel) else baseline.text]
            scores = products.Scores(one, cloze, self.questions, self.predictions)
            self.scores[name] = self._add(scores)

        self.comparisons = self._add_comparisons()

        files = [one.file for one in self.pretrained.values()]
        files += [file for comparison in self.comparisons for file in comparison.sources]
        files += [file for text in self.texts for file in text.sources]
        self.downloads = {file.path.name: file for file in files if file.source}
        self.tables = self._add(products.Tables(manifest(self)))
        local = [line for t in self.texts if not t.corpus.downloads for line in describe(t.corpus)]
        self.report = self._add(products.Report(self.tables, local))

    def all[Kind: Product](self, kind: type[Kind]) -> dict[str, Kind]:
        return {name: one for name, one in self.products.items() if isinstance(one, kind)}

    def _add[Kind: Product](self, product: Kind) -> Kind:
        return cast("Kind", self.products.setdefault(product.name, product))

    def _text(self, settings: Settings) -> PlannedCorpus:
        asked = digest(settings["corpus"], settings["article"], settings["text_column"])
        if asked not in self._texts:
            text = PlannedCorpus(resolve(settings["corpus"], settings, self.other_files))
            known = {(one.label, one.identity): one for one in self._texts.values()}
            self._texts[asked] = known.get((text.label, text.identity), text)
        return self._texts[asked]

    def _model(self, settings: Settings) -> PlannedModel:
        text, stopwords = self._text(settings), []
        settings = settings | text.corpus.reading | {"corpus": text.corpus.key}
        if (file := settings["stopwords"]) not in NO_STOP_WORD_FILE:
            stopwords.append(existing(file, "stopwords", "; give keep, remove or a file of words"))
        sample = Sample(text, {key: settings[key] for key in grid.SAMPLE_DEFAULTS}, stopwords)
        window = method_for(settings).cooccurrence_window(settings)
        counts = products.Cooccurrence(sample, window) if window else None
        return PlannedModel(sample, counts, settings)

    def _add_model(self, settings: Settings) -> PlannedModel:
        model = self._model(settings)
        if model.sample.stopwords and model.sample.name not in self.products:
            read_stopwords(settings["stopwords"], settings["tokens"])  # to tell its faults now
        model.sample = self._add(model.sample)
        model.cooccurrence = model.cooccurrence and self._add(model.cooccurrence)
        return self._add(model)

    def _add_text_stages(self, text: PlannedCorpus, baseline: Sample) -> products.Cloze:
        """The passes over a corpus, and its exam, which follows the sample most like `baseline`."""

        def ratios(like: Sample) -> list[float]:
            return [one.settings["ratio"] for one in samples if _pass_of(one) == _pass_of(like)]

        def unlikeness(sample: Sample) -> list[bool]:
            keys = ("sample_seed", "tokens")
            return [sample.settings[key] != baseline.settings[key] for key in keys]

        samples = [sample for sample in self.samples.values() if sample.text is text]
        for product in [*text.dumps, *text.parts[-1].earlier]:
            self._add(product)
        for sample in samples:
            ratio, (seed, segment) = max(ratios(sample)), _pass_of(sample)
            ids = (products.TokenIds(part, ratio, seed, segment) for part in text.parts)
            sample.token_ids = [*map(self._add, ids)]
            self._add(products.SampleText(text, sample.settings["ratio"], seed))
        sample = min(samples, key=unlikeness)
        ratio = max((one for one in ratios(sample) if one < 1), default=0)
        # `words` keeps all that the narrower rules do. Text that is already split stays so.
        rule = "whitespace" if sample.settings["tokens"] == "whitespace" else "words"
        stopwords = sorted({file for sample in samples for file in sample.stopwords})
        return self._add(products.Cloze(sample.token_ids, ratio, rule, stopwords))

    def _add_comparisons(self) -> list[products.PlannedComparison]:
        """Of the baseline's groups, and of the corpora of each experiment that has several."""
        words, groups = self.config["report"]["neighbours"] or [], self.config["groups"]
        found = []
        if groups:
            model = self._model(grid.completed(self.config["baseline"]))
            text = model.sample.text
            found.append(
                products.PlannedComparison({text.corpus.label: text}, groups, model, words)
            )
        label_of = labels(text.corpus for text in self.texts)
        for names in self.experiments.values():
            texts = (self.models[name].sample.text for name in names)
            if len(named := {label_of[text.corpus.key]: text for text in texts}) > 1:
                model = self.models[self.baseline or next(iter(self.models))]
                found.append(products.PlannedComparison(named, None, model, words))
        return [*dict.fromkeys(map(self._add, found))]


def _pass_of(sample: Sample) -> tuple[int, bool]:
    """Samples of one corpus that agree on these are cut from the same token ids."""
    return sample.settings["sample_seed"], is_segmented(sample.settings["tokens"])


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
        found[name] = Pretrained(RESULTS / "pretrained" / name, file.path, file.identity, file)
    return found

"""The samples and models that a config asks for: their names, folders and identities."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from wordlab.config.grid import (
    NO_STOP_WORD_FILE,
    SAMPLE_DEFAULTS,
    Settings,
    completed,
    distinctive,
    expand,
    with_corpus_defaults,
)
from wordlab.corpus.find.sources import Corpus, Download, Dump, gensim_download, resolve
from wordlab.errors import WordlabError
from wordlab.files.naming import digest, slug
from wordlab.files.streams import COMPRESSIONS
from wordlab.methods import method_for
from wordlab.score.exams import check_exams
from wordlab.vocabulary.stop_words import read_stopwords
from wordlab.workflow.identity import download_stamp, existing, stamp
from wordlab.workflow.parts import corpus_identity, deal_parts, tokenised_folders
from wordlab.workflow.places import RESULTS, WORK
from wordlab.workflow.stages import revision

CORPORA = WORK / "corpora"

_SHORT_NAMES = {"ratio": "r", "vector_size": "d", "window": "w"}
_USUAL_RULES = [("tokens", "words"), ("tokens", "english")]


@dataclass(frozen=True)
class Sample:
    corpus: Corpus
    settings: Settings

    @cached_property
    def name(self) -> str:
        return _name(slug(self.corpus.label), self.settings)

    @property
    def folder(self) -> Path:
        return WORK / "samples" / self.name

    @property
    def text_name(self) -> str:
        return f"{self.corpus.key}-r{self.settings['ratio']}-seed{self.settings['sample_seed']}"

    @property
    def revisions(self) -> list[int]:
        cleaning = ["clean_dump"] if self.corpus.dumps else []
        return [*map(revision, [*cleaning, "count_articles", "tokenise", "vocabulary"])]

    @cached_property
    def identity(self) -> str:
        stopwords = self.settings["stopwords"]
        stopwords = stopwords if stopwords in NO_STOP_WORD_FILE else stamp(Path(stopwords))
        return digest(
            corpus_identity(self.corpus), distinctive(self.settings), stopwords, self.revisions
        )


@dataclass(frozen=True)
class Cooccurrence:
    sample: Sample
    window: int

    @property
    def name(self) -> str:
        return f"{self.sample.name}-w{self.window}"

    @property
    def folder(self) -> Path:
        return WORK / "cooccurrence" / self.name

    @property
    def identity(self) -> str:
        return digest(self.sample.identity, self.window, revision("cooccur"))


@dataclass(frozen=True)
class Model:
    sample: Sample
    settings: Settings

    @cached_property
    def name(self) -> str:
        # With the revisions in its name, a release that trains otherwise replaces no vectors.
        start = f"{slug(self.sample.corpus.label)}-{self.settings['method']}"
        return _name(start, self.settings, self.revisions)

    @property
    def revisions(self) -> list[int]:
        stages = ["cooccur", "train"] if self.cooccurrence else ["train"]
        own = method_for(self.settings).revisions(self.settings)
        return [*self.sample.revisions, *map(revision, stages), *own]

    @property
    def folder(self) -> Path:
        return RESULTS / "models" / self.name

    @property
    def vectors(self) -> Path:
        return self.folder / "vectors.bin"

    @property
    def cooccurrence(self) -> Cooccurrence | None:
        window = method_for(self.settings).cooccurrence_window(self.settings)
        return Cooccurrence(self.sample, window) if window else None

    @cached_property
    def identity(self) -> str:
        return digest(self.sample.identity, distinctive(self.settings), self.revisions)


@dataclass(frozen=True)
class Pretrained:
    source: str
    name: str
    download: Download | None

    @property
    def folder(self) -> Path:
        return RESULTS / "pretrained" / self.name

    @property
    def vectors(self) -> Path:
        return self.download.path if self.download else Path(self.source)

    @property
    def identity(self) -> str:
        return self.source + download_stamp(self.vectors) if self.download else stamp(self.vectors)


class Plan:
    def __init__(self, config: dict[str, Any]) -> None:
        self.corpora: dict[str, Corpus] = {}
        self.samples: dict[str, Sample] = {}
        self._baseline: tuple[Corpus, Settings] | None
        self._resolved: dict[str, Corpus] = {}
        self._other_files = _other_files(config)
        try:
            self._baseline = self._with_corpus(config["baseline"])
        except WordlabError:  # it is told by the first model that needs this corpus, if any does
            self._baseline = None
        course = bool(self._baseline and self._baseline[0].is_course)
        starter = bool(self._baseline and self._baseline[0].starter)
        self.config = config = with_corpus_defaults(config, course, starter)

        grid = {name: [*map(self._model, rows)] for name, rows in expand(config).items()}
        self.models = {model.name: model for models in grid.values() for model in models}
        self.experiments = {
            name: list(dict.fromkeys(model.name for model in models))
            for name, models in grid.items()
        }
        counted = filter(None, (model.cooccurrence for model in self.models.values()))
        self.cooccurrences = {one.name: one for one in counted}
        self.texts = {sample.text_name: sample for sample in self.samples.values()}
        self.pretrained = _pretrained(config["pretrained"])
        self.questions = [
            existing(text, "questions", folder_too=True)
            for text in dict.fromkeys(config["questions"])
        ]
        check_exams(self.questions, config["exam"])
        corpora = self.corpora.values()
        self.parts = {one.key: deal_parts(one, CORPORA / one.key) for one in corpora}
        self.dumps: dict[str, Dump] = {d.folder.name: d for c in corpora for d in c.dumps}
        downloads = [d for c in corpora for d in c.downloads]
        downloads += filter(None, (one.download for one in self.pretrained.values()))
        self.downloads = {download.path.name: download for download in downloads}

    @cached_property
    def baseline(self) -> str | None:
        """The name of the baseline's model, if an experiment holds it."""
        if not self._baseline:
            return None
        wanted = distinctive(completed(self.config["baseline"] | self._baseline[1]))
        matching = (one for one in self.models.values() if distinctive(one.settings) == wanted)
        return next((one.name for one in matching), None)

    @cached_property
    def exam(self) -> str:
        """What scores depend on, apart from the vectors."""
        return digest(
            [(path.name, stamp(path)) for path in self.questions],
            revision("score"),
            revision("cloze"),
        )

    def read_inputs(self) -> list[str]:
        """Hash the user's files now, so that one that cannot be read is told plainly."""
        return [self.exam, *(one.identity for one in self.scored)]

    @property
    def scored(self) -> list[Model | Pretrained]:
        return [*self.models.values(), *self.pretrained.values()]

    def tokenised(self, sample: Sample) -> list[Path]:
        """The folders that a sample is cut from. One pass serves all ratios with one seed."""
        key, seed = sample.corpus.key, sample.settings["sample_seed"]
        largest = max(
            other.settings["ratio"]
            for other in self.samples.values()
            if (other.corpus.key, other.settings["sample_seed"]) == (key, seed)
        )
        passes = CORPORA / key / f"seed{seed}"
        return tokenised_folders(passes, len(self.parts[key]), sample.settings["ratio"], largest)

    def _with_corpus(self, settings: Settings) -> tuple[Corpus, Settings]:
        """The corpus, and the settings with its key and with only such reading as applies to it."""
        asked = digest(settings["corpus"], settings["article"], settings["text_column"])
        if asked not in self._resolved:
            self._resolved[asked] = resolve(settings["corpus"], settings, self._other_files)
        corpus = self._resolved[asked]
        return corpus, settings | corpus.reading | {"corpus": corpus.key}

    def _model(self, settings: Settings) -> Model:
        corpus, settings = self._with_corpus(settings)
        corpus = self.corpora.setdefault(corpus.key, corpus)
        sample = Sample(corpus, {key: settings[key] for key in SAMPLE_DEFAULTS})
        if sample.name not in self.samples:
            _check_stopwords(settings)
        return Model(self.samples.setdefault(sample.name, sample), settings)


def _name(start: str, settings: Settings, *revisions: list[int]) -> str:
    """Readable by its main and its unusual settings, and unique by a hash of them all."""
    main = [f"{short}{settings[key]}" for key, short in _SHORT_NAMES.items() if key in settings]
    unusual = [
        f"{key}_{slug(Path(str(value)).name.lower())}"
        for key, value in distinctive(settings).items()
        if key not in (*_SHORT_NAMES, "corpus", "method") and (key, value) not in _USUAL_RULES
    ]
    return (
        "-".join([start, *main, *unusual])[:120]
        + f"-{digest(distinctive(settings), *revisions)[:8]}"
    )


def _other_files(config: dict[str, Any]) -> list[str]:
    """Files that are no text to train on, though they may lie in a corpus's folder."""
    varied = (changes.get("stopwords", []) for changes in config.get("experiments", {}).values())
    stopwords = {config["baseline"]["stopwords"]}.union(*varied) - NO_STOP_WORD_FILE
    return [*config["questions"], *config["pretrained"], *sorted(stopwords)]


def _check_stopwords(settings: Settings) -> None:
    if settings["stopwords"] not in NO_STOP_WORD_FILE:
        existing(settings["stopwords"], "stopwords", "; give keep, remove or a file of words")
        read_stopwords(settings["stopwords"], settings["tokens"])


def _pretrained(sources: list[str]) -> dict[str, Pretrained]:
    found = {}
    for source in dict.fromkeys(sources):
        download = gensim_download(source)
        if not download:
            existing(source, "pretrained", "; give a vector file or a gensim-data name")
        name = slug(Path(source).name, 80)
        for suffix in (*COMPRESSIONS, ".txt", ".bin", ".vec"):
            name = name.removesuffix(suffix)
        if name in found or name == "unnamed":
            name += f"-{digest(source)[:8]}"
        found[name] = Pretrained(source, name, download)
    return found

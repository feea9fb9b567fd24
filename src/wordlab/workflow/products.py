"""What the jobs make. Each product is a folder whose name holds a hash of all that it depends on.

So a product that exists is up to date, and a changed setting, file or revision names a new one.
"""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from wordlab.config.grid import Settings, distinctive
from wordlab.cooccurrence.stages import COOCCUR
from wordlab.corpus.find.sources import Corpus
from wordlab.corpus.stages import CLEAN_DUMP
from wordlab.corpus.tokens.stages import COUNT_ARTICLES, TOKENISE, WRITE_SAMPLE
from wordlab.files.naming import digest, slug
from wordlab.files.stage import Stage
from wordlab.methods import method_for
from wordlab.report.stages import REPORT, TABLES
from wordlab.score.stages import CLOZE, SCORE
from wordlab.training.stages import TRAIN, VECTORS_FILE
from wordlab.vocabulary.filters import is_segmented
from wordlab.vocabulary.stages import VOCABULARY
from wordlab.workflow.inputs import Input
from wordlab.workflow.places import RESULTS, WORK

if TYPE_CHECKING:
    from wordlab.workflow.parts import Part, Text

_SHORT_NAMES = {"ratio": "r", "vector_size": "d", "window": "w"}
_USUAL_RULES = [("tokens", "words"), ("tokens", "english")]
_TEXT_REVISIONS = COUNT_ARTICLES.revision, TOKENISE.revision


class Product:
    stage: ClassVar[Stage]
    place: ClassVar[Path]

    def described(self) -> tuple[Any, ...]:
        """The readable start of its name, then all that it depends on but its own revision."""
        raise NotImplementedError

    @cached_property
    def identity(self) -> str:
        return digest(self.described()[1:], self.stage.revision)

    @cached_property
    def name(self) -> str:
        return f"{self.described()[0][:120]}-{self.identity[:8]}"

    @property
    def folder(self) -> Path:
        return self.place / self.name

    @property
    def files(self) -> list[str]:
        return self.stage.files_in(self.folder)

    def exists(self) -> bool:
        return all(Path(file).exists() for file in self.files)


@dataclass(eq=False)
class CleanedDump(Product):
    stage, place = CLEAN_DUMP, RESULTS / "dumps"
    dump: Input

    def described(self) -> tuple[Any, ...]:
        return slug(self.dump.path.name.partition(".")[0]), self.dump.identity


@dataclass(eq=False)
class ArticleCount(Product):
    stage, place = COUNT_ARTICLES, WORK / "counts"
    part: Part

    def described(self) -> tuple[Any, ...]:
        return f"{self.part.text.label}-part{self.part.number}", self.part.identity


@dataclass(eq=False)
class TokenIds(Product):
    """One part's sampled articles. They serve every ratio up to this one."""

    stage, place = TOKENISE, WORK / "corpora"
    part: Part
    seed: int
    ratio: float
    segment: bool

    def described(self) -> tuple[Any, ...]:
        label = f"{self.part.text.label}-r{self.ratio}-part{self.part.number}"
        earlier = [count.identity for count in self.part.earlier]
        return label, self.part.identity, earlier, self.seed, self.ratio, self.segment


@dataclass(eq=False)
class SampleText(Product):
    stage, place = WRITE_SAMPLE, WORK / "texts"
    text: Text
    seed: int
    ratio: float

    def described(self) -> tuple[Any, ...]:
        return f"{self.text.label}-r{self.ratio}", self.text.identity, self.seed, self.ratio


@dataclass(eq=False)
class Sample(Product):
    stage, place = VOCABULARY, WORK / "samples"
    text: Text
    settings: Settings
    stopwords: list[Input]
    token_ids: list[TokenIds] = field(default_factory=list)  # any that hold it give the same

    @property
    def corpus(self) -> Corpus:
        return self.text.corpus

    @property
    def pass_settings(self) -> tuple[int, bool]:
        """Samples of one text that agree on these are cut from one tokenising pass."""
        return self.settings["sample_seed"], is_segmented(self.settings["tokens"])

    def described(self) -> tuple[Any, ...]:
        settings = _without_paths(self.settings, self.stopwords)
        return _label(self.text.label, self.settings), self.text.identity, settings, _TEXT_REVISIONS


@dataclass(eq=False)
class Cooccurrence(Product):
    stage, place = COOCCUR, WORK / "cooccurrence"
    sample: Sample
    window: int

    def described(self) -> tuple[Any, ...]:
        return f"{self.sample.described()[0]}-w{self.window}", self.sample.identity, self.window


@dataclass(eq=False)
class PlannedModel(Product):
    stage, place = TRAIN, RESULTS / "models"
    sample: Sample
    cooccurrence: Cooccurrence | None
    settings: Settings

    def described(self) -> tuple[Any, ...]:
        return (
            _label(f"{self.sample.text.label}-{self.settings['method']}", self.settings),
            (self.cooccurrence or self.sample).identity,
            _without_paths(self.settings, self.sample.stopwords),
            method_for(self.settings).revisions(self.settings),
        )

    @property
    def vectors(self) -> Path:
        return self.folder / VECTORS_FILE


@dataclass(eq=False)
class Pretrained:
    name: str
    source: str
    file: Input

    @property
    def folder(self) -> Path:
        return RESULTS / "pretrained" / self.name

    @property
    def vectors(self) -> Path:
        return self.file.path

    @property
    def identity(self) -> str:
        return self.file.identity


@dataclass(eq=False)
class Cloze(Product):
    stage, place = CLOZE, WORK / "cloze"
    sample: Sample  # the one whose draws decide which articles are held out
    stopwords: list[Input]  # of all the corpus's samples
    ratio: float  # of the largest sample whose models sit it: what that holds is not asked
    token_ids: list[TokenIds]

    @property
    def seed(self) -> int:
        return self.sample.settings["sample_seed"]

    @property
    def rule(self) -> str:
        """`words` keeps all that the narrower rules do. Text that is already split stays so."""
        return "whitespace" if self.sample.settings["tokens"] == "whitespace" else "words"

    def described(self) -> tuple[Any, ...]:
        text, stopwords = self.sample.text, sorted({one.identity for one in self.stopwords})
        settings = self.rule, self.ratio, self.sample.pass_settings
        return text.label, text.identity, settings, stopwords, _TEXT_REVISIONS


@dataclass(eq=False)
class Scores(Product):
    stage, place = SCORE, WORK / "scores"
    scored: PlannedModel | Pretrained
    cloze: Cloze
    questions: list[Input]
    predictions: list[str]  # a file's name for each exam

    def described(self) -> tuple[Any, ...]:
        questions = [(one.path.name, one.identity) for one in self.questions]
        return self.scored.name, self.scored.identity, self.cloze.identity, questions

    @property
    def files(self) -> list[str]:
        return [*super().files, *(f"{self.folder}/{name}" for name in self.predictions)]


@dataclass(eq=False)
class Tables(Product):
    stage, place = TABLES, WORK / "tables"
    manifest: dict[str, Any]

    def described(self) -> tuple[Any, ...]:
        # The experiments' order counts. What is said of the corpora changes with a download.
        return "tables", repr(self.manifest | {"reading": None})


@dataclass(eq=False)
class Report(Product):
    stage, place = REPORT, WORK / "reports"
    tables: Tables
    reading: list[str]

    def described(self) -> tuple[Any, ...]:
        return "report", self.tables.identity, self.reading


def _without_paths(settings: Settings, stopwords: list[Input]) -> Settings:
    return distinctive(settings) | {
        "corpus": None,
        "stopwords": stopwords[0].stamp if stopwords else settings["stopwords"],
    }


def _label(start: str, settings: Settings) -> str:
    """Readable by its main and its unusual settings."""
    main = [f"{short}{settings[key]}" for key, short in _SHORT_NAMES.items() if key in settings]
    unusual = [
        f"{key}_{slug(Path(str(value)).name.lower())}"
        for key, value in distinctive(settings).items()
        if key not in (*_SHORT_NAMES, "corpus", "method") and (key, value) not in _USUAL_RULES
    ]
    return "-".join([start, *main, *unusual])

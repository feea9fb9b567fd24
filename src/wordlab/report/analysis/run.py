"""A finished run, as its manifest lists it: the experiments, their models and their files.

Models are grouped by their settings, in which a corpus is its key. Labels are only for reading.
"""

import json
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import Any

from wordlab.files.atomic import read_json
from wordlab.methods import method_for
from wordlab.report.analysis.wording import describe, differing
from wordlab.score.outcomes import SCORES_FILE
from wordlab.score.sheets import Sheet, leading_exam, read_sheets
from wordlab.vocabulary.encoded import EncodedSample

type Record = dict[str, Any]

BASELINE = "baseline"
PRETRAINED = "pretrained"


@dataclass(frozen=True, eq=False)
class ScoredModel:
    """A scored vector file. A pretrained one has no settings and no sample."""

    name: str
    settings: Record
    folder: Path  # of its scores
    vectors: Path
    corpus: str = ""  # its label
    sample: EncodedSample | None = None

    @cached_property
    def scores(self) -> Record:
        return read_json(self.folder / SCORES_FILE)

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        return read_sheets(self.folder)

    @property
    def record_file(self) -> Path:
        return self.vectors.with_name("model.json")

    @cached_property
    def training(self) -> Record:
        return read_json(self.record_file) if self.sample else {}

    @property
    def text(self) -> EncodedSample:
        """The sample of a model that is known to be trained."""
        assert self.sample
        return self.sample

    @cached_property
    def shown(self) -> Record:
        """The settings for a reader: the corpus by its label, and the values that were used."""
        used = self.training.get("settings", {})
        shown = {k: used.get(k) if value is None else value for k, value in self.settings.items()}
        return {"corpus": None} | shown | {"corpus": self.corpus} if self.sample else {}

    @property
    def sample_settings(self) -> Record:
        training = {"method", *method_for(self.settings).defaults}
        return {key: value for key, value in self.shown.items() if key not in training}

    def differences_from(self, other: ScoredModel) -> list[str]:
        """The settings that were asked for otherwise, or that came out otherwise."""
        keys = {*differing(self.settings, other.settings), *differing(self.shown, other.shown)}
        return [key for key in self.shown if key in keys]

    def recipe(self, *ignored: str) -> str:
        """Equal for models that differ only in their seed, and in the `ignored` settings."""
        kept = {key: value for key, value in self.settings.items() if key not in ("seed", *ignored)}
        return json.dumps(kept, sort_keys=True) if self.sample else self.name


@dataclass(frozen=True)
class Variant:
    """Models that differ only in their seed, and count as their mean."""

    models: tuple[ScoredModel, ...]

    @property
    def first(self) -> ScoredModel:
        return self.models[0]

    @cached_property
    def recipe(self) -> str:
        return self.first.recipe()

    def mean(self, measure: Callable[[ScoredModel], float | None]) -> float | None:
        values = [value for model in self.models if (value := measure(model)) is not None]
        if len(values) < len(self.models):
            return None
        return values[0] if len(set(values)) == 1 else fmean(values)

    def score(self, exam: str) -> float | None:
        return self.mean(lambda model: model.sheets[exam].score)

    def columns(self, exam: str) -> Record:
        """The means of an exam's columns in summary.csv."""

        def mean_of(column: str) -> float | None:
            return self.mean(lambda model: model.sheets[exam].columns[column])

        return {column: mean_of(column) for column in self.first.sheets[exam].columns}

    @property
    def train_seconds(self) -> float | None:
        return self.mean(lambda model: model.training.get("train_seconds"))


@dataclass(frozen=True, eq=False)
class Experiment:
    name: str
    varied: list[str]
    models: list[ScoredModel]

    @cached_property
    def contrasts(self) -> list[str]:
        """The settings that tell this experiment's models apart."""
        told = [
            key
            for key in self.varied
            if len({repr(model.settings.get(key)) for model in self.models}) > 1
        ]
        return told or self.varied

    @cached_property
    def variants(self) -> list[Variant]:
        return variants_of(self.models)

    def naming(self, *ignored: str) -> list[str]:
        """The settings by which its variants are named."""
        keys = [key for key in self.contrasts if key not in ignored]
        return keys or [key for key in self.varied if key not in ignored]

    def name_of(self, model: ScoredModel, *ignored: str) -> str:
        if not model.sample:
            return model.name
        return describe(model.shown, self.naming(*ignored)) or BASELINE


@dataclass(frozen=True)
class Run:
    experiments: list[Experiment]
    trained: list[ScoredModel]
    pretrained: list[ScoredModel]
    configured_baseline: ScoredModel | None  # None if no experiment holds it
    on_starter: bool
    reading: list[str]  # which files are read, and which are left out
    questions: list[Path]
    chosen_exam: str | None
    options: Record
    manifest: Record

    @property
    def models(self) -> list[ScoredModel]:
        return self.trained + self.pretrained

    @cached_property
    def exam(self) -> str:
        """The name of the exam that leads."""
        return leading_exam(self.baseline.first.sheets, self.chosen_exam)

    @cached_property
    def seed_runs(self) -> dict[str, list[ScoredModel]]:
        """All the models of each recipe, whichever experiment asked for them."""
        return grouped(self.models, ScoredModel.recipe)

    @cached_property
    def baseline(self) -> Variant:
        """Where no experiment holds the configured baseline, the first model stands in."""
        first = self.configured_baseline or self.trained[0]
        alike = (model for model in self._compared if model.recipe() == first.recipe())
        return Variant(tuple(dict.fromkeys([first, *alike])))

    @cached_property
    def variants(self) -> list[Variant]:
        """One for each recipe, the baseline first."""
        return variants_of([*self.baseline.models, *self._compared])

    def only_reseeds(self, experiment: Experiment) -> bool:
        """Whether all that an experiment does is to train the baseline with other seeds."""
        first = self.configured_baseline or self.trained[0]
        recipes = [variant.recipe for variant in experiment.variants]
        return "seed" in experiment.varied and recipes == [first.recipe()]

    @property
    def _compared(self) -> list[ScoredModel]:
        """Seeds that only measure the noise are left out, or the baseline would have two scores."""
        kept = [each for each in self.experiments if not self.only_reseeds(each)]
        return [model for experiment in kept for model in experiment.models]

    @cached_property
    def samples(self) -> dict[EncodedSample, ScoredModel]:
        """Each sample, with the first model that was trained on it."""
        firsts = (variant.first for variant in self.variants if variant.first.sample)
        return {text: models[0] for text, models in grouped(firsts, lambda one: one.text).items()}

    def label(self, variant: Variant) -> str:
        """A short name that no other recipe has: how it differs from the baseline."""
        return self._labels[variant.recipe]

    def caption(self, variant: Variant) -> str:
        """The label for a figure, which may be read without the page that explains the baseline."""
        method = f" ({variant.first.shown['method']})" if variant == self.baseline else ""
        return self.label(variant) + method

    def identify(self, variant: Variant) -> Record:
        return {"label": self.label(variant), "model": variant.first.name}

    def sample_label(self, sample: EncodedSample) -> str:
        settings = self.samples[sample].sample_settings
        return describe(settings, differing(settings, self.baseline.first.shown)) or BASELINE

    @cached_property
    def _labels(self) -> dict[str, str]:
        labels = {self.baseline.recipe: BASELINE}
        for experiment in self.experiments:
            asking = [experiment] if self.configured_baseline else self.experiments
            varied = {key for each in asking for key in each.varied}
            for variant in experiment.variants:
                model = variant.first
                changed = model.differences_from(self.baseline.first)
                changed = [key for key in changed if key != "seed"]
                names = [
                    describe(model.shown, [key for key in changed if key in varied]),
                    describe(model.shown, changed),
                    model.name,
                ]
                taken = {"", "category", *labels.values()}  # labels head columns beside that one
                unused = (name for name in names if name not in taken)
                labels.setdefault(variant.recipe, next(unused, f"{model.name} ({experiment.name})"))
        return labels


def load_run(manifest_file: Path) -> Run:
    manifest = read_json(manifest_file)
    entries = manifest["models"]
    samples = {entry["sample"]: EncodedSample(Path(entry["sample"])) for entry in entries.values()}
    trained = {
        name: ScoredModel(
            name,
            entry["settings"],
            Path(entry["folder"]),
            Path(entry["vectors"]),
            entry["corpus"],
            samples[entry["sample"]],
        )
        for name, entry in entries.items()
    }
    pretrained = [
        ScoredModel(name, {}, Path(entry["folder"]), Path(entry["vectors"]))
        for name, entry in manifest["pretrained"].items()
    ]
    experiments = [
        Experiment(
            entry["name"], entry["varied"], [trained[n] for n in dict.fromkeys(entry["models"])]
        )
        for entry in manifest["experiments"]
    ]
    if pretrained:
        experiments.append(Experiment(PRETRAINED, [], pretrained))
    return Run(
        experiments=experiments,
        trained=list(trained.values()),
        pretrained=pretrained,
        configured_baseline=trained.get(manifest["baseline"]),
        on_starter=any(entry["starter"] for entry in entries.values()),
        reading=manifest["reading"],
        questions=[Path(path) for path in manifest["questions"]],
        chosen_exam=manifest["exam"],
        options=manifest["report"],
        manifest=manifest,
    )


def variants_of(models: Iterable[ScoredModel]) -> list[Variant]:
    return [
        Variant(tuple(group))
        for group in grouped(dict.fromkeys(models), ScoredModel.recipe).values()
    ]


def grouped[Item, Key: Hashable](
    items: Iterable[Item], key: Callable[[Item], Key]
) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups

"""What the tables and the report need to know of the plan."""

from typing import TYPE_CHECKING, Any

from wordlab.config.grid import EXTRA_SEEDS
from wordlab.corpus.find.description import describe, labels

if TYPE_CHECKING:
    from wordlab.workflow.plan import Plan


def manifest(plan: Plan) -> dict[str, Any]:
    """A `folder` is where the scores are."""
    corpora = [text.corpus for text in plan.texts]
    label_of = labels(corpora)
    files = {
        name: {"folder": str(scores.folder), "vectors": str(scores.scored.vectors)}
        for name, scores in plan.scores.items()
    }
    return {
        "baseline": plan.baseline,
        "experiments": [
            {"name": name, "varied": list(plan.config["experiments"][name]), "models": models}
            for name, models in plan.experiments.items()
            if name != EXTRA_SEEDS  # its models only measure the noise
        ],
        "models": {
            name: {
                "settings": model.settings,
                "corpus": label_of[model.sample.corpus.key],
                "starter": model.sample.corpus.starter,
                "sample": str(model.sample.folder),
                **files[name],
            }
            for name, model in plan.models.items()
        },
        "pretrained": {name: files[name] for name in plan.pretrained},
        "comparisons": [comparison.files[0] for comparison in plan.comparisons],
        "reading": [line for corpus in corpora for line in describe(corpus)],
        "questions": [str(one.path) for one in plan.questions],
        **{key: plan.config[key] for key in ("exam", "report")},
    }

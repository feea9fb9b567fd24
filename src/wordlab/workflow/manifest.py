"""What the tables and the report need to know of the plan."""

from typing import TYPE_CHECKING, Any

from wordlab.corpus.find.description import describe, labels

if TYPE_CHECKING:
    from wordlab.workflow.plan import Plan


def manifest(plan: Plan) -> dict[str, Any]:
    """A `folder` is where the scores are."""
    corpora = [text.corpus for text in plan.texts]
    label_of = labels(corpora)
    return {
        "baseline": plan.baseline,
        "experiments": [
            {"name": name, "varied": list(plan.config["experiments"][name]), "models": models}
            for name, models in plan.experiments.items()
        ],
        "models": {
            name: {
                "settings": model.settings,
                "corpus": label_of[model.sample.corpus.key],
                "starter": model.sample.corpus.starter,
                "folder": str(plan.scores[name].folder),
                "vectors": str(model.vectors),
                "sample": str(model.sample.folder),
            }
            for name, model in plan.models.items()
        },
        "pretrained": {
            name: {
                "source": one.source,
                "vectors": str(one.vectors),
                "folder": str(plan.scores[name].folder),
            }
            for name, one in plan.pretrained.items()
        },
        "reading": [line for corpus in corpora for line in describe(corpus)],
        "exam": plan.config["exam"],
        "questions": [str(one.path) for one in plan.questions],
        "report": plan.config["report"],
    }

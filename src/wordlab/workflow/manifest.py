"""What the tables and the report need to know of the plan."""

from typing import Any

from wordlab.corpus.find.description import describe, labels
from wordlab.workflow.plan import Plan


def manifest(plan: Plan) -> dict[str, Any]:
    label_of = labels(plan.corpora.values())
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
                "folder": str(model.folder),
                "vectors": str(model.vectors),
                "sample": str(model.sample.folder),
                "cooccurrence": str(model.cooccurrence.folder) if model.cooccurrence else None,
            }
            for name, model in plan.models.items()
        },
        "pretrained": {
            name: {"source": one.source, "vectors": str(one.vectors), "folder": str(one.folder)}
            for name, one in plan.pretrained.items()
        },
        "reading": [line for corpus in plan.corpora.values() for line in describe(corpus)],
        "exam": plan.config["exam"],
        "questions": [str(path) for path in plan.questions],
        "report": plan.config["report"],
    }

# From an encoded sample, or its co-occurrence records, to vectors.
#
# in:  results/work/samples/, results/work/cooccurrence/
# out: results/models/NAME/vectors.bin and model.json

from wordlab.errors import WordlabError
from wordlab.training.stages import RECORD_FILE, VECTORS_FILE


rule train:
    """Train one model. Its checkpoint is not an output, or Snakemake would delete it before a retry."""
    input:
        sample=made(lambda model: [model.sample]),
        records=made(lambda model: [model.cooccurrence]),
    output:
        vectors=f"results/models/{{name}}/{VECTORS_FILE}",
        record=f"results/models/{{name}}/{RECORD_FILE}",
    log:
        "results/logs/train/{name}.log",
    priority: longest_first(stage=1)
    conda:
        ENVIRONMENT
    threads: threads_needed
    resources:
        **REQUESTS,
    params:
        settings=planned(lambda model: canonical(model.settings)),
        sample=planned(lambda model: model.sample.folder),
        records=planned(
            lambda model: (
                ["--cooccurrence", model.cooccurrence.folder] if model.cooccurrence else []
            )
        ),
        identity=planned(lambda model: model.identity),
        budget=planned(lambda _: plan.config["memory_mb"]),
    message:
        "train {wildcards.name}"
    shell:
        "wordlab-stage train {log:q} --settings {params.settings:q} --sample {params.sample}"
        " {params.records} --identity {params.identity} --memory-mb {params.budget}"
        " --threads {threads} --output results/models/{wildcards.name}"


with plain_errors():
    if not str(rules.train.output.vectors).startswith("results/"):
        raise WordlabError("module: wordlab's files cannot take a prefix; use --directory")

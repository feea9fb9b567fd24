# From an encoded sample to co-occurrence records.
#
# in:  results/work/samples/
# out: results/work/cooccurrence/

from wordlab.cooccurrence.stages import COOCCUR


rule cooccur:
    """Count pairs, once for all the models that share a sample and a window."""
    input:
        sample=made(lambda counts: [counts.sample]),
    output:
        COOCCUR.files_in("results/work/cooccurrence/{name}"),
    log:
        "results/logs/cooccur/{name}.log",
    priority: longest_first(stage=2)
    conda:
        ENVIRONMENT
    threads: threads_needed
    resources:
        **REQUESTS,
    params:
        sample=planned(lambda counts: counts.sample.folder),
        window=planned(lambda counts: counts.window),
        budget=planned(lambda _: plan.config["memory_mb"]),
    message:
        "count co-occurrences in {wildcards.name}"
    shell:
        "wordlab-stage cooccur {log:q} --sample {params.sample} --window {params.window}"
        " --memory-mb {params.budget} --threads {threads}"
        " --output results/work/cooccurrence/{wildcards.name}"

# From token ids to a vocabulary, its statistics, and the sample encoded with it.
#
# in:  results/work/corpora/
# out: results/work/samples/

from wordlab.vocabulary.stages import VOCABULARY


rule vocabulary:
    """Cut one sample from the tokenised parts, filter its words, and encode it."""
    input:
        parts=made(lambda sample: sample.token_ids),
    output:
        VOCABULARY.files_in("results/work/samples/{name}"),
    log:
        "results/logs/vocabulary/{name}.log",
    priority: longest_first(stage=3)
    conda:
        ENVIRONMENT
    threads: threads_needed
    resources:
        **REQUESTS,
    params:
        reads=reads(lambda sample: sample.stopwords),
        settings=planned(lambda sample: canonical(sample.settings)),
        parts=planned(lambda sample: [part.folder for part in sample.token_ids]),
    message:
        "build the vocabulary of {wildcards.name}"
    shell:
        "wordlab-stage vocabulary {log:q} --reads {params.reads} --settings {params.settings:q}"
        " --parts {params.parts} --threads {threads} --output results/work/samples/{wildcards.name}"

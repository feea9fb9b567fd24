# From a source of text to sampled token ids, with a job for each part.
#
# in:  the configured corpus: files, a dump, or an address
# out: data/downloads/, results/dumps/, and counts/, corpora/ and texts/ under results/work/

from wordlab.corpus.stages import CLEAN_DUMP
from wordlab.corpus.tokens.stages import COUNT_ARTICLES, TOKENISE, WRITE_SAMPLE


rule download:
    """Fetch a corpus or pretrained vectors. The rule knows only missing files, so none is fetched twice."""
    output:
        "data/downloads/{file}",
    log:
        "results/logs/download/{file}.log",
    wildcard_constraints:
        file=one_of(DOWNLOADS),
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        connections=1,
    params:
        source=lambda w: DOWNLOADS[w.file].source,
    message:
        "download {wildcards.file}"
    shell:
        "wordlab-stage download {log:q} --source {params.source:q} --output {output:q}"


rule clean_dump:
    """Clean a MediaWiki dump into parts, one article a line."""
    input:
        download=made(lambda cleaned: [cleaned.dump]),
    output:
        CLEAN_DUMP.files_in("results/dumps/{name}"),
    log:
        "results/logs/clean_dump/{name}.log",
    conda:
        ENVIRONMENT
    threads: threads_needed
    resources:
        **REQUESTS,
    params:
        reads=reads(lambda cleaned: [cleaned.dump]),
        dump=planned(lambda cleaned: str(cleaned.dump.path)),
    message:
        "clean the dump {wildcards.name}"
    shell:
        "wordlab-stage clean_dump {log:q} --reads {params.reads} --dump={params.dump:q}"
        " --threads {threads} --output results/dumps/{wildcards.name}"


rule count_articles:
    """Count a part's articles, so that the parts after it know where their own begin."""
    input:
        part=made(lambda count: count.part.origins),
    output:
        COUNT_ARTICLES.files_in("results/work/counts/{name}"),
    log:
        "results/logs/count_articles/{name}.log",
    conda:
        ENVIRONMENT
    resources:
        **REQUESTS,
    params:
        reads=reads(lambda count: count.part.inputs),
        files=planned(lambda count: count.part.arguments()),
        label=planned(lambda count: names_of(count.part)),
    message:
        "count the articles of {params.label}"
    shell:
        "wordlab-stage count_articles {log:q} --reads {params.reads} {params.files:q}"
        " --output results/work/counts/{wildcards.name}"


rule tokenise:
    """Turn a part's sampled articles into ids, once for all ratios up to this one."""
    input:
        part=made(lambda ids: ids.part.origins),
        earlier=made(lambda ids: ids.part.earlier),
        # Counting meets a damaged part first, and reports it once. No part needs the last one's count.
        checked=made(lambda ids: [] if ids.part is ids.part.text.parts[-1] else [ids.part.count]),
    output:
        TOKENISE.files_in("results/work/corpora/{name}"),
    log:
        "results/logs/tokenise/{name}.log",
    conda:
        ENVIRONMENT
    threads: threads_needed
    resources:
        **REQUESTS,
    params:
        reads=reads(lambda ids: ids.part.inputs),
        files=planned(lambda ids: ids.part.arguments()),
        ratio=planned(lambda ids: ids.ratio),
        seed=planned(lambda ids: ids.seed),
        segment=planned(lambda ids: "--segment" * ids.segment),
        label=planned(lambda ids: names_of(ids.part)),
    message:
        "tokenise {params.label}"
    shell:
        "wordlab-stage tokenise {log:q} --reads {params.reads} {params.files:q}"
        " --earlier {input.earlier} --ratio {params.ratio} --sample-seed {params.seed}"
        " {params.segment} --threads {threads} --output results/work/corpora/{wildcards.name}"


rule write_sample:
    """Write a sample's articles, one a line, before any filter."""
    input:
        corpus=made(lambda sample: sample.text.origins),
    output:
        temp(WRITE_SAMPLE.files_in("results/work/texts/{name}")),
    log:
        "results/logs/write_sample/{name}.log",
    conda:
        ENVIRONMENT
    resources:
        **REQUESTS,
    params:
        reads=reads(lambda sample: sample.text.inputs),
        files=planned(lambda sample: sample.text.arguments()),
        ratio=planned(lambda sample: sample.ratio),
        seed=planned(lambda sample: sample.seed),
    message:
        "write the text of {wildcards.name}"
    shell:
        "wordlab-stage write_sample {log:q} --reads {params.reads} {params.files:q}"
        " --ratio {params.ratio} --sample-seed {params.seed}"
        " --output results/work/texts/{wildcards.name}"

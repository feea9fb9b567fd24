# From a source of text to sampled token ids, with a job for each part.
#
# in:  the configured corpus: files, a dump, or an address
# out: data/downloads/, results/dumps/, results/work/corpora/, results/samples/

from wordlab.corpus.find.sources import PARTS_OF_A_DUMP
from wordlab.workflow.parts import corpus_identity


rule download:
    """Fetch a corpus or pretrained vectors. The rule knows only missing files, so none is fetched twice."""
    output:
        file="data/downloads/{name}",
    log:
        "results/logs/download/{name}.log",
    wildcard_constraints:
        name=one_of(name for name, one in plan.downloads.items() if not one.path.exists()),
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory_for("download"),
    params:
        source=lambda w: plan.downloads[w.name].source,
    message:
        "download {wildcards.name}"
    shell:
        "stage download {log:q} --source {params.source:q} --output {output.file:q}"


rule clean_dump:
    """Clean a MediaWiki dump into parts, one article a line."""
    input:
        lambda w: made(plan.dumps[w.dump].source),
    output:
        parts=[f"results/dumps/{{dump}}/part_{n}.txt.gz" for n in range(PARTS_OF_A_DUMP)],
    log:
        "results/logs/clean_dump/{dump}.log",
    conda:
        ENVIRONMENT
    threads: threads_for("clean_dump")
    resources:
        mem_mb=memory_for("clean_dump"),
        runtime=minutes_for("clean_dump"),
    params:
        identity=dump_identity,
        dump=lambda w: str(plan.dumps[w.dump].source),
    message:
        "clean the dump {wildcards.dump}"
    shell:
        "stage clean_dump {log:q} --dump {params.dump:q} --threads {threads}"
        " --output {output.parts:q}"


rule count_articles:
    """Count a part's articles, so that the parts after it know where their own begin."""
    input:
        lambda w: made(*part_of(w).files),
    output:
        json="results/work/corpora/{corpus}/counts/{part}.json",
    log:
        "results/logs/count_articles/{corpus}-{part}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory_for("count_articles"),
        runtime=minutes_for("count_articles"),
    params:
        identity=lambda w: digest(part_of(w).identity, revision("count_articles")),
        files=lambda w: arguments_for(part_of(w).corpus, part_of(w).files),
        label=lambda w: part_of(w).label,
    message:
        "count the articles of {params.label}"
    shell:
        "stage count_articles {log:q} {params.files:q} --output {output.json:q}"


rule tokenise:
    """Turn a part's sampled articles into ids, once for all ratios up to this one."""
    input:
        part=lambda w: made(*part_of(w).files),
        earlier=lambda w: [part.count_file for part in part_of(w).earlier],
        # Counting meets a damaged part first, and reports it once. No part needs the last one's count.
        checked=lambda w: [] if part_of(w).is_last else part_of(w).count_file,
    output:
        stage("tokenise").files_in("results/work/corpora/{corpus}/seed{seed}/ratio{ratio}/{part}"),
    log:
        "results/logs/tokenise/{corpus}-seed{seed}-ratio{ratio}-{part}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory_for("tokenise"),
        runtime=minutes_for("tokenise"),
    params:
        identity=lambda w: digest(
            [part.identity for part in (*part_of(w).earlier, part_of(w))],
            revision("count_articles"),
            revision("tokenise"),
        ),
        files=lambda w: arguments_for(part_of(w).corpus, part_of(w).files),
        label=lambda w: part_of(w).label,
        folder=subpath(output[0], parent=True),
    message:
        "tokenise {params.label}"
    shell:
        "stage tokenise {log:q} {params.files:q} --earlier {input.earlier:q}"
        " --ratio {wildcards.ratio} --sample-seed {wildcards.seed} --output {params.folder:q}"


rule write_sample:
    """Write a sample's articles, one a line, before any filter."""
    input:
        lambda w: made(*plan.texts[w.text].corpus.parts),
    output:
        text="results/samples/{text}.txt",
    log:
        "results/logs/write_sample/{text}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory_for("write_sample"),
        runtime=minutes_for("write_sample"),
    params:
        identity=lambda w: digest(
            corpus_identity(plan.texts[w.text].corpus),
            revision("clean_dump"),
            revision("write_sample"),
        ),
        files=lambda w: arguments_for(plan.texts[w.text].corpus, plan.texts[w.text].corpus.parts),
        ratio=lambda w: plan.texts[w.text].settings["ratio"],
        seed=lambda w: plan.texts[w.text].settings["sample_seed"],
    message:
        "write {output.text}"
    shell:
        "stage write_sample {log:q} {params.files:q} --ratio {params.ratio}"
        " --sample-seed {params.seed} --output {output.text:q}"

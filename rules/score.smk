# From vectors to their scores. Nothing here is part of a model's identity.
#
# in:  results/models/, each corpus's held-out articles, and the files under `pretrained:` and
#      `questions:`
# out: results/work/cloze/, and the scores and each exam's predictions in results/work/scores/

from wordlab.score.stages import CLOZE, SCORE


rule cloze:
    """Set a corpus's cloze exam, from its held-out articles."""
    input:
        parts=made(lambda exam: exam.token_ids),
    output:
        CLOZE.files_in("results/work/cloze/{name}"),
    log:
        "results/logs/cloze/{name}.log",
    priority: longest_first(stage=4)
    conda:
        ENVIRONMENT
    resources:
        **REQUESTS,
    params:
        reads=reads(lambda exam: exam.stopwords),
        parts=planned(lambda exam: [part.folder for part in exam.token_ids]),
        ratio=planned(lambda exam: exam.ratio),
        rule=planned(lambda exam: exam.rule),
        seed=planned(lambda exam: exam.token_ids[0].seed),
        stopwords=planned(lambda exam: option("--stopwords", [one.path for one in exam.stopwords])),
    message:
        "set the cloze exam {wildcards.name}"
    shell:
        "wordlab-stage cloze {log:q} --reads {params.reads} --parts {params.parts}"
        " --ratio {params.ratio} --tokens {params.rule} --sample-seed {params.seed}"
        " {params.stopwords:q} --output results/work/cloze/{wildcards.name}"


rule score:
    """Sit one model through every exam."""
    input:
        vectors=lambda w: ancient(product_of(w).scored.files[0]),
        # Not ancient, so that the scores follow a forced training.
        record=lambda w: product_of(w).scored.files[1],
        cloze=made(lambda scores: [scores.cloze]),
    output:
        expand("results/work/scores/{{name}}/{file}", file=[*SCORE.files, *plan.predictions]),
    log:
        "results/logs/score/{name}.log",
    wildcard_constraints:
        name=one_of(plan.scores[name].name for name in plan.models),
    conda:
        ENVIRONMENT
    resources:
        **REQUESTS,
    params:
        reads=reads(lambda scores: scores.questions),
        vectors=planned(lambda scores: str(scores.scored.vectors)),
        cloze=planned(lambda scores: scores.cloze.files),
        sample=planned(lambda scores: ["--sample", canonical(scores.scored.sample.settings)]),
        questions=planned(lambda _: option("--questions", [one.path for one in plan.questions])),
    message:
        "score {params.vectors}"
    shell:
        "wordlab-stage score {log:q} --reads {params.reads} --vectors={params.vectors:q}"
        " {params.questions:q} --cloze {params.cloze} {params.sample:q} --threads {threads}"
        " --output results/work/scores/{wildcards.name}"


use rule score as score_pretrained with:
    input:
        download=made(lambda scores: [scores.scored.file]),
        cloze=made(lambda scores: [scores.cloze]),
    wildcard_constraints:
        name=one_of(plan.scores[name].name for name in plan.pretrained),
    # Early, so that a fault in the file is met before the training.
    priority: longest_first(stage=4)
    params:
        reads=reads(lambda scores: [scores.scored.file, *scores.questions]),
        sample=[],

# From vectors to their scores. Nothing here is part of a model's identity.
#
# in:  results/models/NAME/vectors.bin, each corpus's held-out articles, and the files under
#      `pretrained:` and `questions:`
# out: results/work/cloze/; scores.json, answers.npz and each exam's predictions, under
#      results/models/ and results/pretrained/

from wordlab.corpus.formats.names import HELD_OUT_FILE
from wordlab.score.exams import exam_names
from wordlab.score.outcomes import predictions_file

BASELINE_CLOZE = next(iter(CLOZE_EXAMS.values()))
SCORED = [*stage("score").files, *map(predictions_file, exam_names(plan.questions))]


rule cloze:
    """Set a corpus's cloze exam, from its held-out articles."""
    input:
        lambda w: [
            f"{folder}/{HELD_OUT_FILE}" for folder in plan.tokenised(CLOZE_EXAMS[w.corpus].sample)
        ],
    output:
        stage("cloze").files_in("results/work/cloze/{corpus}"),
    log:
        "results/logs/cloze/{corpus}.log",
    priority: longest_first("cloze", stage=4)
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory_for("cloze"),
        runtime=minutes_for("cloze"),
    params:
        identity=lambda w: CLOZE_EXAMS[w.corpus].identity,
        rule=lambda w: CLOZE_EXAMS[w.corpus].rule,
        seed=lambda w: CLOZE_EXAMS[w.corpus].seed,
        stopwords=lambda w: option("--stopwords", CLOZE_EXAMS[w.corpus].stopword_files),
        label=lambda w: plan.corpora[w.corpus].label,
    message:
        "set the cloze exam of {params.label}"
    shell:
        "stage cloze {log:q} --held-out {input:q} --tokens {params.rule}"
        " --sample-seed {params.seed} {params.stopwords:q} --output {output:q}"


rule score:
    """Sit one model through every exam."""
    input:
        vectors=rules.train.output.vectors,
        cloze=lambda w: str(cloze_of(w).file),
    output:
        expand("results/models/{{model}}/{name}", name=SCORED),
    log:
        "results/logs/score/{model}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory_for("score"),
        runtime=minutes_for("score"),
    params:
        identity=lambda w: digest(plan.models[w.model].identity, plan.exam, cloze_of(w).identity),
        vectors=lambda w, input: input.vectors,
        sample=lambda w: ["--sample", canonical(plan.models[w.model].sample.settings)],
        questions=lambda w: option("--questions", plan.questions),
        folder=subpath(output[0], parent=True),
    message:
        "score {params.vectors}"
    shell:
        "stage score {log:q} --vectors {params.vectors:q} {params.questions:q}"
        " --cloze {input.cloze:q} {params.sample:q} --threads {threads} --output {params.folder:q}"


use rule score as score_pretrained with:
    input:
        vectors=lambda w: made(plan.pretrained[w.name].vectors),
        cloze=str(BASELINE_CLOZE.file),
    output:
        expand("results/pretrained/{{name}}/{file}", file=SCORED),
    log:
        "results/logs/score_pretrained/{name}.log",
    # Early, so that a fault in the file is met before the training.
    priority: longest_first("score_pretrained", stage=4)
    resources:
        mem_mb=memory_for("score_pretrained"),
        runtime=minutes_for("score_pretrained"),
    params:
        identity=lambda w: digest(
            plan.pretrained[w.name].identity, plan.exam, BASELINE_CLOZE.identity
        ),
        vectors=lambda w: str(plan.pretrained[w.name].vectors),
        sample=[],
        questions=lambda w: option("--questions", plan.questions),
        folder=subpath(output[0], parent=True),

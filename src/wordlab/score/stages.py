"""The files and revisions of the cloze exam and of a model's scores."""

from wordlab.files.stage import Stage

EXAM_FILE = "exam.npz"
SCORES_FILE = "scores.json"
ANSWERS_FILE = "answers.npz"  # the marks on each item of each exam

CLOZE = Stage("cloze", revision=3, files=(EXAM_FILE,))
SCORE = Stage("score", revision=3, files=(SCORES_FILE, ANSWERS_FILE))  # and the predictions

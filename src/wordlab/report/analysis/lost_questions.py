"""The words of an exam that a sample's vocabulary lacks, why, and the questions that this costs."""

from collections import Counter

from wordlab.score.questions import Exam, Question
from wordlab.vocabulary.encoded import EncodedSample
from wordlab.vocabulary.folding import fold
from wordlab.vocabulary.removed import why_removed

FILTERS = ["token_rule", "stopwords", "min_count", "max_final_vocab"]
REASONS = {
    "token_rule": "the token rule",
    "stopword": "stop words",
    "lemmatized": "lemmatizing",
    "phrases": "joining phrases",
    "min_count": "min_count",
    "max_final_vocab": "max_final_vocab",
    "absent": "not in the sample",
}


def removed_words(sample: EncodedSample, exam: Exam) -> dict[str, str]:
    """Each missing word with the reason."""
    known = set(fold("\n".join(sample.words)).split("\n"))
    missing = [word for word, folded in exam.folded.items() if folded not in known]
    return why_removed(sample.folder, missing)


def blocking_words(question: Question, removed: dict[str, str]) -> list[str]:
    """The missing words for want of which a question cannot be answered."""
    words = [word for word in question[:3] if word in removed]
    for answer in question.answers:
        if answer not in removed:  # one right answer is enough
            return words
    return [*words, *question.answers]


def lost_questions(exam: Exam, removed: dict[str, str]) -> tuple[int, dict[str, int]]:
    """How many cannot be answered, and how many of those each reason has a part in."""
    mixes = Counter(
        frozenset(map(removed.get, blocking_words(question, removed)))
        for question in exam.questions
    )
    by_reason = {why: sum(n for mix, n in mixes.items() if why in mix) for why in REASONS}
    return len(exam.questions) - mixes[frozenset()], by_reason

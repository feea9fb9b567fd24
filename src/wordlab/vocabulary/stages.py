"""The files and revision of an encoded sample."""

from wordlab.files.stage import Stage

TOKENS_FILE = "tokens.i32"
WORDS_FILE = "words.txt"
COUNTS_FILE = "counts.npy"
REMOVED_FILE = "removed.txt"
STATISTICS_FILE = "statistics.json"

VOCABULARY = Stage(
    "vocabulary",
    revision=3,
    files=(STATISTICS_FILE, TOKENS_FILE, WORDS_FILE, COUNTS_FILE, REMOVED_FILE),
)

"""The files and revisions of the passes over a corpus's text."""

from wordlab.files.stage import Stage

BATCHES_FILE = "batches.bin"
PART_FILE = "part.json"
HELD_OUT_FILE = "held_out.tsv"
COUNT_FILE = "count.json"
TEXT_FILE = "text.txt"

COUNT_ARTICLES = Stage("count_articles", revision=2, files=(COUNT_FILE,))
TOKENISE = Stage("tokenise", revision=3, files=(PART_FILE, BATCHES_FILE, HELD_OUT_FILE))
WRITE_SAMPLE = Stage("write_sample", revision=2, files=(TEXT_FILE,))

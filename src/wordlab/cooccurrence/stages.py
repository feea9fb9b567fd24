"""The files and revision of co-occurrence records."""

from wordlab.files.stage import Stage

RECORDS_FILE = "records.bin"
INDEX_FILE = "index.json"

COOCCUR = Stage("cooccur", revision=1, files=(INDEX_FILE, RECORDS_FILE))

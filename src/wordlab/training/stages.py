"""A model's files, and the revision of what all methods share. Each adds its own."""

from wordlab.files.stage import Stage

VECTORS_FILE = "vectors.bin"
RECORD_FILE = "model.json"

TRAIN = Stage("train", revision=1, files=(VECTORS_FILE, RECORD_FILE))

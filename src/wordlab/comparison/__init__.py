"""Which words groups of documents use differently, and which moved between two sets of vectors."""

"""The files and revision of cleaning a dump."""

from wordlab.files.stage import Stage

PARTS_OF_A_DUMP = 11

CLEAN_DUMP = Stage(
    "clean_dump", revision=2, files=tuple(f"part_{n}.txt.gz" for n in range(PARTS_OF_A_DUMP))
)

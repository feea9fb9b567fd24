"""What a stage tells the workflow. Each declares it in a `stages.py` that imports nothing heavy."""

from pathlib import Path
from typing import NamedTuple


class Stage(NamedTuple):
    name: str
    revision: int  # raise it when the same inputs and settings give other outputs
    files: tuple[str, ...]  # what it writes into its folder

    def files_in(self, folder: Path | str) -> list[str]:
        return [f"{folder}/{name}" for name in self.files]

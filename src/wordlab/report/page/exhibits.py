"""The report's tables and figures. Each goes into the page, and into a file of its own."""

import base64
import io
import re
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from matplotlib.figure import Figure

from wordlab.files.csv_files import records_text
from wordlab.report.analysis.run import Record
from wordlab.report.figures.drawing import fix_layout

_DECIMALS = {"cosine": 4, "loss": 6, "train_seconds": 3, "seconds": 3}
_CORRELATIONS = re.compile(r"(wordsim353|simlex999)(_all)?|.+\.spearman(_all)?")


@dataclass(frozen=True)
class Table:
    file: str
    rows: list[Record]


@dataclass(frozen=True)
class Picture:
    file: str
    svg: str
    address: str
    width: int
    height: int


@dataclass
class Exhibits:
    """The contents of the files, by their paths from the page."""

    files: dict[str, bytes] = field(default_factory=dict)

    def table(self, name: str, rows: list[Record]) -> Table | None:
        if not rows:
            return None
        short = [{key: _shortened(key, value) for key, value in row.items()} for row in rows]
        return Table(self._add("tables", name, ".csv", records_text(short).encode()), rows)

    def figure(self, name: str, figure: Figure) -> Picture:
        """Save as PNG for documents, and as SVG, whose text a browser can draw in any script."""
        fix_layout(figure)
        png, svg = io.BytesIO(), io.BytesIO()
        figure.savefig(png, format="png", pil_kwargs={"compress_level": 2})
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
        width, height = (round(96 * inches) for inches in figure.get_size_inches())
        return Picture(
            self._add("figures", name, ".png", png.getvalue()),
            self._add("figures", name, ".svg", svg.getvalue()),
            f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}",
            width,
            height,
        )

    def save(self, folder: Path) -> None:
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)

    def _add(self, folder: str, name: str, suffix: str, content: bytes) -> str:
        stem = re.sub(r"[\W_]+", "-", name.lower())[:60].strip("-")
        file, copy = f"{folder}/{stem}{suffix}", 1
        while file in self.files:
            copy += 1
            file = f"{folder}/{stem}-{copy}{suffix}"
        self.files[file] = content
        return file


def _shortened(key: str, value: object) -> object:
    if not isinstance(value, float):
        return value
    decimals = 4 if _CORRELATIONS.fullmatch(key) else _DECIMALS.get(key, 2)
    return Decimal(f"{value:z.{decimals}f}")  # keeps its last zeros, and is no text to be guarded

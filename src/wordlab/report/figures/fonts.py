"""Fonts for the scripts that Matplotlib's own lacks, such as Chinese."""

from contextlib import suppress
from functools import cache

from matplotlib import font_manager

OWN_FONT = "DejaVu Sans"


def families_for(text: str) -> list[str]:
    """Matplotlib takes each character from the first of these that has it."""
    families = ["sans-serif"]
    missing = set(map(ord, text.replace("\n", ""))) - _characters(font_manager.findfont(OWN_FONT))
    while missing and _installed():
        best = max(_installed(), key=lambda font: len(missing & _characters(font.fname)))
        if missing.isdisjoint(_characters(best.fname)):
            break
        families.append(best.name)
        missing -= _characters(best.fname)
    return families


@cache
def _characters(file: str) -> frozenset[int]:
    return frozenset(font_manager.get_font(file).get_charmap())


@cache
def _installed() -> list[font_manager.FontEntry]:
    """One of each file, the plain ones first. Matplotlib's own list lacks those newer than it."""
    manager, files = font_manager.fontManager, set(font_manager.findSystemFonts())
    for file in files - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError):  # such as a font of bitmaps
            manager.addfont(file)
    fonts = {font.fname: font for font in reversed(manager.ttflist) if font.fname in files}
    return sorted(fonts.values(), key=lambda font: ("Sans" not in font.name, font.name))

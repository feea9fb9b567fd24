"""What stands for no text in a column that a program hands over."""

from numbers import Number
from typing import Any


def is_empty_cell(item: Any) -> bool:
    """As Python, NumPy or pandas writes one."""
    if isinstance(item, str | list | tuple):
        return not item
    is_nan = isinstance(item, Number) and item != item
    return item is None or is_nan or type(item).__name__ == "NAType"

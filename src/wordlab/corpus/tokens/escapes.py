"""How a token that a program hands over passes through stages that split text at spaces.

The escape is NUL, which every token rule takes out of text, so no other word holds one.
"""

import re

_EMPTY = "\0-"
_ESCAPES = {ord(special): f"\0{ord(special):02x}" for special in "\0\t\n\v\f\r "}


def escaped(token: str) -> str:
    return token.translate(_ESCAPES) or _EMPTY


def unescaped_lines(text: str) -> list[str]:
    lines = text.split("\n")[:-1]
    if "\0" not in text:
        return lines
    return [
        "" if line == _EMPTY else re.sub("\0(..)", lambda code: chr(int(code[1], 16)), line)
        for line in lines
    ]

"""Removing wiki markup from a page.

The steps and their order leave the words that gensim's WikiCorpus leaves, quirks included, and
the tests compare the two. They are faster here because each pattern starts with a literal, which
`re` finds quickly, and is skipped when the page lacks it.
"""

import re
from html.entities import name2codepoint
from operator import itemgetter

_MAX_PASSES = 3  # markup nests, and each pass removes a level
_KEEP_GROUP = itemgetter(1)

_ENTITY = re.compile(r"&(#?)([xX]?)(\w{1,8});")
_LANGUAGE_LINK = r"\n\[\[[a-z]{2}[\w-]*:[^:\]]+\]\]"
_LANGUAGE_LINKS = re.compile(rf"{_LANGUAGE_LINK}(?:{_LANGUAGE_LINK})*$")
_PICTURE = re.compile(r"\[\[(?:[fF]ile:|[iI]mage)[^]]*\]\]")
_TAGS = [
    re.compile(r"<!--.*?-->", re.DOTALL),
    *(
        re.compile(rf"<{name}[> ][^</]*(?:(?!</{name}>|/>)[</][^</]*)*(?:</{name}>|/>)")
        for name in ("ref", "nowiki", "math")
    ),
    re.compile(r"<[^>]*>"),
]
_CATEGORY = re.compile(r"\[\[Category:[^][]*\]\]")
_WEB_LINK = re.compile(r"\[\w+://[^ \]\n]*((?: [^\]\n]*)?)\]")
_PIPED_LINK = re.compile(r"\[[^][]*\|([^][|]*)\]")
_TABLE_LINE = re.compile(r"(?:\{\||\|-(?!\d)|\|\}).*(?=\n)")
_CELL_START = re.compile(r"[|!](?<=(?:[\n ] |[\s\S]\n|.\t).)(?:[^][\n]*\|)?")
_ATTRIBUTE = r"bgcolor|\d? ?colspan|rowspan|style=|class=|align="
_ATTRIBUTE_LINE = re.compile(rf"\n.{{0,4}}(?:{_ATTRIBUTE}|scope=).*")
_FIRST_ATTRIBUTE_LINE = re.compile(rf".{{0,2}}(?:{_ATTRIBUTE}).*")
# WikiCorpus leaves these to its token rule: emphasis, headings, lists and switches (__TOC__).
_DECORATIONS = [
    re.compile(pattern) for pattern in ("''+", "==+", r"\n[*#:;]+", r"__(?<!\w__)[A-Z]+__(?!\w)")
]


def in_english(page: str, local_names: dict[str, str]) -> str:
    """The page with English names for its pictures and categories, less uncaptioned pictures."""
    for local, english in local_names.items():
        link = rf"\[\[ *(?i:{re.escape(local)}) *:"
        if english == "File":  # options, such as `mini` or `200px`, are short words in lower case
            page = re.sub(rf"{link}[^]|]*(?:\|[^]|\sA-Z\u3040-\u9fff]{{0,12}})*\]\]", "", page)
        page = re.sub(link, f"[[{english}:", page)
    return page


def remove_markup(page: str) -> str:
    text = _LANGUAGE_LINKS.sub("", _ENTITY.sub(_character, page))
    text = _PICTURE.sub(_caption, _without_templates(text))
    for _ in range(_MAX_PASSES):
        before, text = text, _without_tables(_without_links(_without_tags(text))).replace("[]", "")
        if text == before:
            break
    text = text.replace("[", "").replace("]", "")
    for decoration in _DECORATIONS:
        text = decoration.sub(" ", text)
    return text


def _character(entity: re.Match[str]) -> str:
    is_number, is_hexadecimal, name = entity.groups()
    try:
        return chr(int(name, 16 if is_hexadecimal else 10) if is_number else name2codepoint[name])
    except ValueError, KeyError, OverflowError:
        return entity[0]


def _caption(picture: re.Match[str]) -> str:
    return picture[0][:-2].rpartition("|")[2]


def _without_templates(text: str) -> str:
    """A template runs from `{{` to where its braces balance, or else to the end of the page."""
    kept = []
    at = 0
    while (start := text.find("{{", at)) >= 0:
        kept.append(text[at:start])
        at, depth = start + 2, 2
        while depth:
            closing = text.find("}", at)
            if closing < 0:
                return "".join(kept)
            depth += text.count("{", at, closing) - 1
            at = closing + 1
    return "".join(kept) + text[at:]


def _without_tags(text: str) -> str:
    for tag in _TAGS:
        if "<" in text:
            text = tag.sub("", text)
    return text


def _without_links(text: str) -> str:
    text = _CATEGORY.sub("", text)
    if "://" in text:
        text = _WEB_LINK.sub(_KEEP_GROUP, text)
    return _PIPED_LINK.sub(_KEEP_GROUP, text) if "|" in text else text


def _without_tables(text: str) -> str:
    if "|" in text or "!" in text:
        text = text.replace("!!", "\n|").replace("|-||", "\n|")
        text = _TABLE_LINE.sub("\n", text)
        text = _CELL_START.sub("\n", text.replace("|||", "|\n|").replace("||", "\n|"))
    text = _ATTRIBUTE_LINE.sub("\n", text)
    first_line = _FIRST_ATTRIBUTE_LINE.match(text)
    return "\n" + text[first_line.end() :] if first_line else text

"""One text in each format, written as the usual tools write it."""

import csv
import io
import json
import textwrap
from pathlib import Path
from xml.sax.saxutils import escape

import pyarrow as pa
import pyarrow.parquet as pq

from wordlab.corpus.find.sources import resolve

SENTENCE = "the otter swims up the river and the heron watches it from the bank"


def write(name, content=f"{SENTENCE}\n"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def articles_of(value, **settings):
    """Each article's words, which are all that the later stages see."""
    text = b"".join(resolve(value, settings).blocks()).decode()
    return [line.split() for line in text.split("\n")[:-1]]


def paths_of(corpus):
    return [file.path for file in corpus.files]


def words_of(texts):
    return [text.split() for text in texts]


def as_lines(texts):
    return "".join(" ".join(text.split()) + "\n" for text in texts)


def as_paragraphs(texts, width=70):
    filled = (
        textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False) for text in texts
    )
    return "\n\n".join(filled) + "\n"


def as_table(texts, header=("year", "url", "text"), **dialect):
    rows = ([1790 + at, f"https://example.org/{at}", text] for at, text in enumerate(texts))
    table = io.StringIO()
    csv.writer(table, **dialect).writerows([header, *rows])
    return table.getvalue()


def as_parquet(texts, column="text", kind=None, **options):
    table = pa.table({"id": range(len(texts)), column: pa.array(texts, kind or pa.string())})
    file = io.BytesIO()
    pq.write_table(table, file, **options)
    return file.getvalue()


def as_json_lines(texts, field="text", **others):
    return "".join(json.dumps({"id": 1, **others, field: text}) + "\n" for text in texts)


def as_cirrus(texts):
    index = '{"index":{"_type":"page","_id":"12"}}\n'
    return "".join(index + as_json_lines([text], title="Otter") for text in texts)


def as_extracted_json(texts):
    fields = {"revid": "7", "url": "https://en.wikipedia.org/wiki?curid=1", "title": "R&D"}
    return as_json_lines(map(escape, texts), **fields)


def as_extracted_docs(texts):
    opening = '<doc id="1" url="https://en.wikipedia.org/wiki?curid=1" title="R&amp;D">\nR&D\n\n'
    return "".join(f"{opening}{escape(text)}\n\n</doc>\n" for text in texts)


def as_dump(pages, title="Otter", namespace=0):
    head = '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">\n<siteinfo></siteinfo>\n'
    return (
        head
        + "".join(
            f"  <page><title>{title}</title><ns>{namespace}</ns><id>1</id>"
            f"<revision><text>{escape(page)}</text></revision></page>\n"
            for page in pages
        )
        + "</mediawiki>\n"
    )

import bz2
import gzip
import multiprocessing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import oracle
from tests.corpus.layouts import as_dump, write
from tests.corpus.stages import seeded
from wordlab.corpus.formats import mediawiki
from wordlab.corpus.formats.dumps import clean_dump
from wordlab.corpus.formats.markup import remove_markup
from wordlab.errors import WordlabError
from wordlab.vocabulary.filters import apply_token_rule

DUMP = oracle.gensim_file("enwiki-table-markup.xml.bz2")
XML = bz2.decompress(DUMP.read_bytes())
MULTISTREAM = b"".join(bz2.compress(XML[at : at + 20_000]) for at in range(0, len(XML), 20_000))
MARKUP = [
    *"{}[]|!<>/:=&;#*-_ \n\t",
    *("{{", "}}", "[[", "]]", "{|", "|}", "|-", "||", "!!", "''", "==", "\n\n", "  ", "7"),
    *("<ref", "</ref>", "/>", "<!--", "-->", "<math>", "</math>", "<nowiki>", "</nowiki>"),
    *("[[File:", "[[image", "[[Category:", "\n[[de:", "[http://", "__TOC__"),
    *(
        "style=",
        "scope=",
        "colspan",
        "&amp;",
        "&#233;",
        "&#x5b;",
        "&xi;",
        "&lt;",
        "ox",
        "emu",
        "Élan",
    ),
]


def cleaned(dump, folder, threads=1):
    parts = [folder / "parts" / f"part_{number}.txt.gz" for number in range(3)]
    clean_dump(dump, parts, threads)
    return [gzip.decompress(part.read_bytes()).decode().split("\n")[:-1] for part in parts]


def words(parts, rule):
    return [apply_token_rule(rule, line).split() for lines in parts for line in lines]


@pytest.fixture(autouse=True)
def in_small_batches(monkeypatch):
    monkeypatch.setattr(mediawiki, "_BATCH_BYTES", 9999)
    monkeypatch.setattr(mediawiki, "_PACKED_BATCH_BYTES", 9999)


@pytest.mark.parametrize("name", [DUMP.name, "bgwiki-latest-pages-articles-shortened.xml.bz2"])
def test_letters_gives_the_words_of_wikicorpus(tmp_path, monkeypatch, name):
    # WikiCorpus hands its process what only a fork can carry.
    monkeypatch.setattr(multiprocessing, "Process", multiprocessing.get_context("fork").Process)
    dump = oracle.gensim_file(name)
    expected = list(oracle.WikiCorpus(dump, 1, dictionary={}).get_texts())
    assert expected and words(cleaned(dump, tmp_path), "letters") == expected


@settings(seeded, max_examples=400)
@given(st.lists(st.sampled_from(MARKUP), max_size=30).map("".join))
def test_any_markup_leaves_the_words_that_wikicorpus_leaves(page):
    expected = oracle.tokenize(oracle.filter_wiki(page))
    assert oracle.tokenize(remove_markup(page)) == expected


def test_processes_and_compression_change_nothing(tmp_path, monkeypatch):
    parts = cleaned(DUMP, tmp_path)
    assert [*map(len, parts)] == [2, 2, 1]
    assert cleaned(write(tmp_path / "plain.xml", XML), tmp_path, 2) == parts
    assert cleaned(write(tmp_path / "multistream.xml.bz2", MULTISTREAM), tmp_path, 2) == parts
    monkeypatch.setattr(mediawiki, "_MAX_STREAM_BYTES", 20_000)
    long_in_the_middle = b"".join(map(bz2.compress, (XML[:99], XML[99:-99], XML[-99:])))
    assert cleaned(write(tmp_path / "joined.xml.bz2", long_in_the_middle), tmp_path) == parts


def test_only_markup_goes_so_that_any_rule_can_follow(tmp_path):
    english = "== Covid ==\n* '''Covid19''' hit [[New York City|New_York]].__TOC__{{cite|x}} " * 20
    hindi = "[[भारत]] की राजधानी दिल्ली है। " * 12
    parts = cleaned(write(tmp_path / "a.xml", as_dump([english, hindi, "A stub. " * 20])), tmp_path)
    assert words(parts, "words") == [
        ["covid", "covid19", "hit", "new_york"] * 20,
        ["भारत", "की", "राजधानी", "दिल्ली", "है"] * 12,
    ]
    assert words(parts, "whitespace")[0][:4] == ["Covid", "Covid19", "hit", "New_York."]


def test_an_article_needs_fifty_words_as_wikicorpus_counts_them(tmp_path):
    pages = [f"{'a 1984 ' * 130}{'otter ' * count}" for count in (49, 50)]
    assert words(cleaned(write(tmp_path / "a.xml", as_dump(pages)), tmp_path), "letters") == [
        ["otter"] * 50
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("wiki.xml.bz2", DUMP.read_bytes()[:-6], "cut short"),
        ("wiki.xml.bz2", MULTISTREAM[:-9000] + bytes(9) + MULTISTREAM[-8991:], "damaged"),
        ("wiki.xml.bz2", MULTISTREAM[: MULTISTREAM.rindex(b"BZh9")], "cut short"),
        ("wiki.xml", XML[:5000], "cut short"),
        ("wiki.xml", XML.replace(b"</title>", b"", 1), "damaged"),
        ("wiki.xml", b"<books><book>otter</book></books>", "not a MediaWiki XML dump"),
        ("wiki.xml", as_dump([]), "holds no article"),
        ("wiki.xml", as_dump(["otter " * 99], namespace=1), "holds no article"),
        ("wiki.xml", as_dump(["otter " * 99], title="Help:Otter"), "holds no article"),
    ],
    ids=range(9),
)
def test_a_bad_dump_is_an_error_and_leaves_no_part(tmp_path, name, content, cause):
    with pytest.raises(WordlabError, match=f"{name}: .*{cause}"):
        cleaned(write(tmp_path / name, content), tmp_path)
    assert not list((tmp_path / "parts").iterdir())

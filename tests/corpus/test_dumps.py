import bz2
import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import oracle
from tests.corpus.layouts import articles_of, as_dump, write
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


def test_letters_gives_the_words_of_wikicorpus(tmp_path, monkeypatch):
    # WikiCorpus would hand a process what only a fork can carry.
    monkeypatch.setattr("gensim.utils.chunkize", lambda pages, **_: [list(pages)])
    expected = list(oracle.WikiCorpus(DUMP, 1, dictionary={}).get_texts())
    assert expected and words(cleaned(DUMP, tmp_path), "letters") == expected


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
        ("wiki.xml", XML.decode().encode("utf-16"), "in UTF-8"),
    ],
    ids=range(7),
)
def test_a_bad_dump_is_an_error_and_leaves_no_part(tmp_path, name, content, cause):
    with pytest.raises(WordlabError, match=f"{name}: .*{cause}"):
        cleaned(write(tmp_path / name, content), tmp_path)
    assert not list((tmp_path / "parts").iterdir())


@pytest.mark.parametrize("order", [1, -1])
def test_the_latest_revision_is_read(tmp_path, order):
    revisions = [
        f"<revision><timestamp>{year}-01-01</timestamp><text>{word * 60}</text></revision>"
        for year, word in [(2001, "old "), (2026, "new ")][::order]
    ]
    xml = as_dump(["x"]).replace("<revision><text>x</text></revision>", "".join(revisions))
    assert articles_of(write(tmp_path / "a.xml", xml)) == [["new"] * 60]


def test_pictures_and_categories_are_known_by_the_dumps_own_names(tmp_path):
    names = '<namespace key="6" case="x">Datei</namespace><namespace key="14">Kategorie</namespace>'
    page = (
        "[[Datei:Dom.jpg|mini|Der [[Kölner Dom|Dom]] bei Nacht]] [[datei:Rhein.png|mini|200px]] "
        f"[[Datei:Plan.svg]] {'Stadt ' * 50} [[Kategorie:Kirche in Köln|Dom]] [[Kategorie:Gotik]]"
    )
    xml = as_dump([page]).replace("<siteinfo>", f"<siteinfo><namespaces>{names}</namespaces>")
    expected = ["Dom", "bei", "Nacht", *["Stadt"] * 50]
    assert articles_of(write(tmp_path / "a.xml", xml)) == [expected]


def test_an_article_with_no_spaces_is_long_enough(tmp_path):
    pages = ["水獭沿着河流向上游" * 23, "水獭。" * 40]
    assert articles_of(write(tmp_path / "a.xml", as_dump(pages))) == [pages[:1]]


def test_a_shard_may_hold_no_article(tmp_path):
    text = ["otter " * 99]
    shards = [as_dump([]), as_dump(text, namespace=1), as_dump(text, "Help:Ox"), as_dump(text)]
    for at, xml in enumerate(shards):
        shard = write(
            tmp_path / f"enwiki-2026-10-01-p{at}p{at}.xml.bz2", bz2.compress(xml.encode())
        )
        assert sum(map(len, cleaned(shard, tmp_path / ".cleaned"))) == (at == 3)
    assert articles_of(tmp_path) == [["otter"] * 99]

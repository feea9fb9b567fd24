import gzip
import hashlib
import json
import random
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
import urllib3
from gdown.exceptions import FileURLRetrievalError

from tests.corpus.layouts import articles_of, as_parquet
from tests.oracle import HAS_GENSIM, needs_gensim
from wordlab.corpus.find import downloading
from wordlab.corpus.find.downloading import download
from wordlab.corpus.find.origins import gensim_download
from wordlab.errors import WordlabError
from wordlab.files.streams import open_bytes

TEXT, NEW_TEXT = (random.Random(seed).randbytes(2000).hex().encode() for seed in (1, 2))
# Stored without shrinking, so that both have one size.
PART, NEW_PART = (gzip.compress(text, 0) for text in (TEXT, NEW_TEXT))
WEB_PAGE = b"<!DOCTYPE html><html><title>Google Drive - Quota exceeded</title></html>"
PACKED = {"Content-Encoding": "gzip"}


@dataclass
class Reply:
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    status: int = 200
    breaks_after: int | None = None  # bytes
    has_length: bool = True


class Handler(BaseHTTPRequestHandler):
    """Gives a path's replies in turn, and then its last one again."""

    def do_GET(self):
        self.server.requests.append(self.headers)
        replies = self.server.replies.get(self.path, [404])
        reply = replies.pop(0) if replies[1:] else replies[0]
        if not isinstance(reply, Reply):
            reply = Reply(status=reply) if isinstance(reply, int) else Reply(reply)
        if asked := self.headers["Range"]:
            start, size = int(asked.strip("bytes=-")), len(reply.body)
            rest = {"Content-Range": f"bytes {start}-{size - 1}/{size}"}
            reply = Reply(reply.body[start:], rest, 206)
        self.send_response(reply.status)
        length = {"Content-Length": len(reply.body)} if reply.has_length else {}
        for name, value in (reply.headers | length).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body[: reply.breaks_after])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path_factory):
    """A loopback server, which also stands in for Drive and for gensim-data. Waits are noted."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies, server.requests, server.waits = {}, [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        clock = SimpleNamespace(sleep=server.waits.append, time=time.time)
        monkeypatch.setattr(urllib3.util.retry, "time", clock)
        monkeypatch.setattr(downloading, "DRIVE_URL", server.url + "/{}")
        if HAS_GENSIM:
            from gensim import downloader

            monkeypatch.setattr(downloader, "BASE_DIR", str(tmp_path_factory.mktemp("gensim-data")))
            monkeypatch.setattr(downloader, "DOWNLOAD_BASE_URL", server.url)
            monkeypatch.setattr(downloader, "DATA_LIST_URL", f"{server.url}/list")
        threading.Thread(target=server.serve_forever, args=[0.005]).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(server, tmp_path):
    def fetch(*replies, name="part.txt.gz", source=f"{server.url}/part"):
        server.replies["/part"] = list(replies)
        server.requests.clear()
        download(source, tmp_path / name)
        assert [file.name for file in tmp_path.iterdir()] == [name]
        return (tmp_path / name).read_bytes()

    return fetch


def test_a_download_is_retried_and_never_repeated(server, fetch):
    assert fetch(503, Reply(status=429, headers={"Retry-After": "10"}), PART) == PART
    assert server.waits == [10] and server.requests[0]["User-Agent"].startswith("wordlab/")
    assert fetch(500) == PART
    assert not server.requests


def test_two_versions_of_a_file_are_never_joined(fetch):
    assert fetch(Reply(TEXT, breaks_after=3000), NEW_TEXT[:2000], name="a.txt") == NEW_TEXT[:2000]


@pytest.mark.parametrize(
    ("reply", "cause", "requests"),
    [
        (404, "404 Not Found$", 1),
        (500, "500", 5),
        (Reply(TEXT, breaks_after=40), "the connection broke", 3),
        (Reply(PART, PACKED, breaks_after=3000, has_length=False), "the connection broke", 3),
        (Reply(PART[:3000], PACKED), "the connection broke", 3),
        (Reply(PART, status=206), "206", 1),
        (PART[:-6], "cut short", 1),
        (WEB_PAGE, "a web page", 1),
        (b"\xef\xbb\xbf" + WEB_PAGE, "a web page", 1),
        (Reply(gzip.compress(WEB_PAGE), PACKED), "a web page", 1),
        (b"", "an empty file", 1),
    ],
    ids=range(11),
)
def test_a_failure_leaves_nothing(server, fetch, tmp_path, reply, cause, requests):
    with pytest.raises(WordlabError, match=f"{server.url}/part: download failed: .*{cause}"):
        fetch(reply)
    assert (len(server.requests), list(tmp_path.iterdir())) == (requests, [])


@pytest.mark.parametrize("name", ["part.txt.gz", "part.txt"])
@pytest.mark.parametrize(
    "reply", [TEXT, PART, Reply(PART, PACKED), Reply(gzip.compress(PART), PACKED)], ids=range(4)
)
def test_a_file_that_is_packed_or_unpacked_on_its_way_is_read(fetch, tmp_path, name, reply):
    fetch(reply, name=name)
    with open_bytes(tmp_path / name) as stream:
        assert stream.read() == TEXT


def test_an_address_of_parquet_may_end_in_gz(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    server.replies["/a.parquet.gz"] = [as_parquet(["ox emu"], compression="gzip")]
    assert articles_of(f"{server.url}/a.parquet.gz") == [["ox", "emu"]]


def test_drive_gets_a_browsers_name(server, fetch):
    assert fetch(PART, source="drive:part") == PART
    assert server.requests[0]["User-Agent"].startswith("Mozilla")


def test_two_versions_of_a_file_on_drive_are_never_joined(fetch, monkeypatch):
    monkeypatch.setattr(downloading, "is_google_drive_url", bool)
    old, new = TEXT * 200, NEW_TEXT * 200  # gdown keeps only whole pieces of 512 KiB
    with pytest.raises(WordlabError, match="incomplete"):
        fetch(Reply(old, breaks_after=700_000), new, name="a.txt")
    with pytest.raises(WordlabError, match="damaged"):
        packed = [gzip.compress(text, 0) for text in (old, new)]
        fetch(Reply(packed[0], breaks_after=700_000), packed[1], source="drive:part")


def test_a_refusal_by_drive_says_how_to_do_it_by_hand(server, tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise FileURLRetrievalError("Too many users have viewed this file")

    server.replies["/id"] = [WEB_PAGE]
    for _ in ("the page is saved", "gdown sees through it"):
        with pytest.raises(WordlabError, match=r"browser, save the file as data/part_3\.txt\.gz"):
            download("drive:id", tmp_path / "part_3.txt.gz")
        monkeypatch.setattr(downloading.gdown, "download", refuse)
    assert not list(tmp_path.iterdir())


def serve_gensim_data(server, *replies):
    entry = {"file_name": "tiny-test-2.gz", "parts": 1, "checksum": hashlib.md5(PART).hexdigest()}
    listing = {"corpora": {"tiny-test-text": entry}, "models": {"tiny-test-2": entry}}
    server.replies["/list"] = [json.dumps(listing).encode()]
    server.replies["/tiny-test-2/tiny-test-2.gz"] = list(replies)


@needs_gensim
def test_a_gensim_name_needs_the_right_checksum(server, fetch):
    serve_gensim_data(server, 503, NEW_PART, PART)
    with pytest.raises(WordlabError, match="tiny-test-2: download failed: its checksum is wrong"):
        fetch(source="gensim:tiny-test-2")
    assert fetch(source="gensim:tiny-test-2") == PART


def test_a_file_that_gensim_has_fetched_needs_no_request(server, fetch):
    folder = Path(pytest.importorskip("gensim.downloader").BASE_DIR, "tiny-test-2")
    folder.mkdir()
    (folder / "tiny-test-2.gz").write_bytes(PART)
    assert (fetch(source="gensim:tiny-test-2"), server.requests) == (PART, [])


@needs_gensim
def test_an_unknown_gensim_name_lists_the_known_ones(server, fetch):
    serve_gensim_data(server, PART)
    with pytest.raises(WordlabError, match=r"tiny-test-3: .*neither a file nor a.*tiny-test-2"):
        fetch(source="gensim:tiny-test-3")


@needs_gensim
def test_a_corpus_under_pretrained_is_refused_before_any_download(server):
    with pytest.raises(WordlabError, match=r"pretrained: wiki-english-20171001 .* text, not vect"):
        gensim_download("wiki-english-20171001")
    assert not server.requests

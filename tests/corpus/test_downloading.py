import gzip
import hashlib
import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from gdown.exceptions import FileURLRetrievalError

from tests.oracle import HAS_GENSIM, needs_gensim
from wordlab.corpus.find import downloading, patience
from wordlab.corpus.find.downloading import download
from wordlab.corpus.find.sources import gensim_download
from wordlab.errors import WordlabError
from wordlab.files.streams import open_bytes

TEXT, NEW_TEXT = (random.Random(seed).randbytes(2000).hex().encode() for seed in (1, 2))
# Stored without shrinking, so that both have one size.
PART, NEW_PART = (gzip.compress(text, 0) for text in (TEXT, NEW_TEXT))
WEB_PAGE = b"<!DOCTYPE html><html><title>Google Drive - Quota exceeded</title></html>"
TAGGED = {"ETag": '"one"'}


@dataclass
class Reply:
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    status: int = 200
    breaks_after: int | None = None  # bytes
    ranges: bool = True
    heeds_if_range: bool = True


class Handler(BaseHTTPRequestHandler):
    """Gives a path's replies in turn, and then its last one again."""

    def do_GET(self):
        self.server.requests.append(self.headers)
        self.server.on_request()
        replies = self.server.replies.get(self.path, [404])
        reply = replies.pop(0) if replies[1:] else replies[0]
        if not isinstance(reply, Reply):
            reply = Reply(status=reply) if isinstance(reply, int) else Reply(reply)
        start, size = int(self.headers.get("Range", "bytes=0-")[6:-1]), len(reply.body)
        changed = self.headers["If-Range"] not in (None, *reply.headers.values())
        if reply.status != 200 or not reply.ranges or (changed and reply.heeds_if_range):
            start = 0
        self.send_response(reply.status if not start else 206 if start < size else 416)
        headers = reply.headers | {"Content-Length": len(reply.body[start:])}
        if start:
            headers["Content-Range"] = f"bytes {start}-{size - 1}/{size}"
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body[start:][: reply.breaks_after])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path_factory):
    """A loopback server, which also stands in for Drive and for gensim-data. Waits are noted."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies, server.requests, server.waits, server.on_request = {}, [], [], list
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("WORDLAB_CACHE", str(tmp_path_factory.mktemp("cache")))
        monkeypatch.setattr(patience, "time", SimpleNamespace(sleep=server.waits.append))
        monkeypatch.setattr(downloading, "DRIVE_RESUMES", 0)
        monkeypatch.setattr(downloading, "DRIVE_URL", server.url + "/{}")
        if HAS_GENSIM:
            from gensim import downloader

            monkeypatch.setattr(downloader, "BASE_DIR", str(tmp_path_factory.mktemp("gensim-data")))
            monkeypatch.setattr(downloader, "DOWNLOAD_BASE_URL", server.url)
            monkeypatch.setattr(
                downloader._load_info, "__defaults__", (f"{server.url}/list", "utf-8")
            )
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


def ranges(server):
    return [request["Range"] for request in server.requests]


def test_a_download_is_retried_and_never_repeated(server, fetch):
    assert fetch(503, Reply(PART, breaks_after=40), Reply(PART, ranges=False)) == PART
    assert fetch(500) == PART
    assert not server.requests


@pytest.mark.parametrize("headers", [TAGGED, {}])
def test_it_goes_on_while_bytes_arrive(server, fetch, headers):
    assert fetch(Reply(TEXT, headers, breaks_after=500), name="part.txt") == TEXT
    assert ranges(server) == [None, *(f"bytes={start}-" for start in range(500, 4000, 500))]


@pytest.mark.parametrize(
    ("name", "body", "headers"),
    [
        ("part.txt", TEXT, TAGGED),
        ("part.txt", TEXT, {"ETag": 'W/"weak"', "Last-Modified": formatdate(0, usegmt=True)}),
        ("part.txt.gz", PART, {}),
    ],
    ids=["by its tag", "by its date", "by its checksum"],
)
def test_the_next_run_goes_on_with_an_unchanged_file(server, fetch, name, body, headers):
    with pytest.raises(WordlabError, match=r"503 Service Unavailable; 1,000 bytes are kept"):
        fetch(Reply(body, headers, breaks_after=1000), 503, name=name)
    assert fetch(Reply(body, headers), name=name) == body
    assert ranges(server) == ["bytes=1000-"]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("part.txt", Reply(TEXT, TAGGED), Reply(NEW_TEXT, {"ETag": '"two"'})),
        ("part.txt", Reply(TEXT, TAGGED), Reply(NEW_TEXT, {"ETag": '"two"'}, heeds_if_range=False)),
        ("part.txt", Reply(TEXT, TAGGED), Reply(NEW_TEXT[:900], TAGGED)),
        ("part.txt", Reply(TEXT, TAGGED), Reply(NEW_TEXT[:2000], TAGGED)),
        ("part.txt", Reply(TEXT), Reply(NEW_TEXT)),
        ("part.txt.gz", Reply(PART), Reply(NEW_PART)),
    ],
    ids=["tag", "If-Range ignored", "much shorter", "shorter", "no way to tell", "checksum"],
)
def test_bytes_of_an_older_file_are_never_used(fetch, name, old, new):
    with pytest.raises(WordlabError, match="503"):
        fetch(Reply(old.body, old.headers, breaks_after=1000), 503, name=name)
    assert fetch(new, name=name) == new.body


def test_a_run_that_was_stopped_during_the_check_fetches_one_byte(server, fetch, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(downloading, "_check", interrupt)
        fetch(Reply(PART, TAGGED))
    assert fetch(Reply(PART, TAGGED)) == PART
    assert ranges(server) == [f"bytes={len(PART) - 1}-"]


def test_it_waits_as_long_as_the_server_asks(server, fetch):
    busy = Reply(status=429, headers={"Retry-After": "10"})
    until = Reply(status=503, headers={"Retry-After": formatdate(time.time() + 600, usegmt=True)})
    assert fetch(busy, busy, busy, busy, until, 429, PART) == PART
    assert server.waits == [10, 10, 10, 10, pytest.approx(500, abs=100), 30]


@pytest.mark.parametrize(
    ("reply", "cause", "requests"),
    [
        (404, "404 Not Found$", 1),
        (500, "500", 3),
        (429, "429", 11),
        (Reply(status=429, headers={"Retry-After": "7200"}), "asks to wait 120 minutes", 1),
        (Reply(TEXT, breaks_after=40, ranges=False), "the connection broke$", 4),
        (Reply(PART, status=206), "206", 1),
        (PART[:-6], "cut short", 1),
        (WEB_PAGE, "a web page", 1),
        (b"", "an empty file", 1),
    ],
    ids=["absent", "fault", "busy", "closed", "broken", "a piece", "cut", "web page", "empty"],
)
def test_a_failure_with_nothing_to_go_on_from_leaves_nothing(
    server, fetch, tmp_path, reply, cause, requests
):
    with pytest.raises(WordlabError, match=f"{server.url}/part: download failed: .*{cause}"):
        fetch(reply)
    assert (len(server.requests), list(tmp_path.iterdir())) == (requests, [])


def test_a_host_gets_two_connections_and_our_name(server, tmp_path):
    waiting, together = threading.Semaphore(0), threading.Event()

    def hold():
        waiting.release()
        together.wait()

    server.replies["/part"], server.on_request = [PART], hold
    names = ["a.gz", "b.gz", "c.gz", "d.gz", "a.gz"]
    with ThreadPoolExecutor(len(names)) as pool:
        jobs = [pool.submit(download, f"{server.url}/part", tmp_path / name) for name in names]
        arrived = [waiting.acquire(timeout=seconds) for seconds in (300, 300, 0.3)]
        together.set()
    assert arrived == [True, True, False]
    assert [job.result() for job in jobs] == [None] * 5
    assert [request["User-Agent"].split("/")[0] for request in server.requests] == ["wordlab"] * 4


@pytest.mark.parametrize("name", ["part.txt.gz", "part.txt.bz2", "part.txt"])
@pytest.mark.parametrize("reply", [TEXT, Reply(PART, {"Content-Encoding": "gzip"})], ids=[1, 2])
def test_a_file_that_is_unpacked_on_its_way_is_read(fetch, tmp_path, name, reply):
    fetch(reply, name=name)
    with open_bytes(tmp_path / name) as stream:
        assert stream.read() == TEXT


def test_a_cache_that_cannot_be_written_stops_no_download(server, tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("WORDLAB_CACHE", str(tmp_path / "a file"))
    server.replies["/part"] = [PART]
    download(f"{server.url}/part", tmp_path / "part.gz")
    assert (tmp_path / "part.gz").read_bytes() == PART


def test_drive_gets_a_browsers_name_and_goes_on_in_the_next_run(server, fetch):
    large = gzip.compress(TEXT * 200, 0)  # gdown writes half a megabyte at a time
    with pytest.raises(WordlabError, match="Google Drive did not send"):
        fetch(Reply(large, breaks_after=600_000), 503, source="drive:part")
    assert fetch(large, source="drive:part") == large
    assert int(ranges(server)[-1][6:-1]) > 500_000
    assert server.requests[0]["User-Agent"].startswith("Mozilla")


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
def test_a_gensim_name_is_resumed_and_needs_the_right_checksum(server, fetch):
    serve_gensim_data(server, 503, NEW_PART, Reply(PART, breaks_after=3000))
    with pytest.raises(WordlabError, match="tiny-test-2: download failed: its checksum is wrong"):
        fetch(source="gensim:tiny-test-2")
    assert fetch(source="gensim:tiny-test-2") == PART
    assert ranges(server)[-1] == "bytes=3000-"


def test_a_file_that_gensim_has_fetched_needs_no_request(server, fetch):
    folder = Path(pytest.importorskip("gensim.downloader").BASE_DIR, "tiny-test-2")
    folder.mkdir()
    (folder / "tiny-test-2.gz").write_bytes(PART)
    assert (fetch(source="gensim:tiny-test-2"), server.requests) == (PART, [])


@needs_gensim
def test_an_unknown_gensim_name_lists_the_known_ones(server, fetch):
    with pytest.raises(WordlabError, match="list of names could not be fetched"):
        fetch(source="gensim:tiny-test-3")
    serve_gensim_data(server, PART)
    with pytest.raises(WordlabError, match=r"tiny-test-3: .*neither a file nor a.*tiny-test-2"):
        fetch(source="gensim:tiny-test-3")


@needs_gensim
def test_a_corpus_under_pretrained_is_refused_before_any_download(server, fetch):
    with pytest.raises(WordlabError, match=r"pretrained: wiki-english-20171001 .* text, not vect"):
        gensim_download("wiki-english-20171001")
    serve_gensim_data(server, PART)
    with pytest.raises(WordlabError, match="text, not vectors"):
        fetch(source="gensim:tiny-test-text")
    assert len(server.requests) == 1  # for the list

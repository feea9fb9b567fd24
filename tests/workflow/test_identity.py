import os
import time
from pathlib import Path

import pytest

from wordlab.files import hashing
from wordlab.workflow.inputs import stamped


@pytest.fixture
def reads(monkeypatch):
    """The files that are read to be hashed, with each taken as written long ago."""
    names, hash_file = [], hashing.hash_file
    monkeypatch.setattr(hashing, "hash_file", lambda path: names.append(path) or hash_file(path))
    monkeypatch.setattr(hashing, "_SETTLED_NS", -1)
    return names


def hash_in_a_new_run(path):
    hashes = hashing.Hashes(path.with_name("hashes.json"))
    found = hashes.of(path)
    hashes.save()
    return found


def test_a_file_is_read_again_only_when_its_size_or_dates_change(tmp_path, reads):
    path = tmp_path / "text"
    path.write_text("one")
    os.utime(path, (1e9, 1e9))
    first = hash_in_a_new_run(path)
    assert (hash_in_a_new_run(path), len(reads)) == (first, 1)
    time.sleep(0.02)  # a tick of the file system's clock
    path.write_text("two")
    os.utime(path, (1e9, 1e9))
    assert hash_in_a_new_run(path) != first
    path.write_text("one")
    assert hash_in_a_new_run(path) == first


def test_a_file_that_was_just_written_is_not_remembered_and_a_damaged_store_is_ignored(tmp_path):
    (tmp_path / "hashes.json").write_text("{")
    (tmp_path / "text").write_text("one")
    assert hash_in_a_new_run(tmp_path / "text") == hashing.hash_file(tmp_path / "text")
    assert (tmp_path / "hashes.json").read_text() == "{"


def test_a_download_counts_as_changed_only_once_it_differs_from_the_first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path, stamps = Path("latest.txt"), []
    for content in (None, "first", None, "first", "second", None, "first"):
        path.write_text(content) if content else path.unlink(missing_ok=True)
        stamps.append(stamped(path, "http://127.0.0.1/latest.txt").stamp)
    assert [*map(bool, stamps)] == [False] * 4 + [True] * 2 + [False]

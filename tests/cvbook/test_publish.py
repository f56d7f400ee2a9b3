import itertools
import json
import sys
from pathlib import Path

import pytest

from cvbook.problems import BookError
from cvbook.publish import MANIFEST, check_target, last_release, publish
from cvbook.solutions import Release
from tests.cvbook.conftest import snapshot


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def put(tmp_path, out):
    numbers = itertools.count()
    return lambda files: publish(
        write(tmp_path / f"site{next(numbers)}", files), out, Release()
    )


def published(out):
    return {k: v for k, v in snapshot(out).items() if k != MANIFEST}


@pytest.mark.parametrize(
    "foreign", [{}, {"CNAME": b"x", ".git/HEAD": b"y", "old/mine.txt": b"z"}]
)
def test_old_files_go_and_other_peoples_stay(put, out, foreign):
    put({"index.html": b"1", "old/page.html": b"1", "gone/a.css": b"1"})
    write(out, foreign)
    put({"index.html": b"2"})
    assert published(out) == {"index.html": b"2"} | foreign
    assert not (out / "gone").exists()


def test_somebodys_empty_folder_stays(put, out):
    (out / "uploads").mkdir(parents=True)
    put({"index.html": b"1"})
    assert (out / "uploads").is_dir()


@pytest.mark.parametrize("name", ["index.html", "chapters", "index.html/a"])
def test_somebodys_file_is_not_overwritten(put, out, name):
    write(out, {name: b"mine"})
    with pytest.raises(BookError, match="did not write"):
        put({"index.html": b"1", "chapters/a.html": b"1"})
    assert snapshot(out) == {name: b"mine"}


def test_a_manifest_cannot_reach_outside_its_folder(put, out, tmp_path):
    write(tmp_path, {"thesis.txt": b"mine"})
    listed = json.dumps({"files": ["../thesis.txt"]}).encode()
    write(out, {MANIFEST: listed})
    put({"index.html": b"1"})
    assert (tmp_path / "thesis.txt").exists()


def test_a_damaged_manifest_deletes_nothing(put, out):
    write(out, {MANIFEST: b"{", "a.html": b"1"})
    with pytest.raises(BookError, match="damaged"):
        put({"index.html": b"1"})
    assert published(out) == {"a.html": b"1"}


def test_the_current_folder_is_not_swapped_away(put, out, monkeypatch):
    put({"index.html": b"1"})
    monkeypatch.chdir(out)
    put({"index.html": b"2"})
    assert Path("index.html").read_bytes() == b"2"


@pytest.mark.skipif(sys.platform != "linux", reason="needs renameat2")
def test_a_folder_of_our_own_is_replaced_in_one_step(put, out, tmp_path):
    put({"index.html": b"1"})
    site = write(tmp_path / "next", {"index.html": b"2"})
    staged = site.stat().st_ino
    publish(site, out, Release())
    assert out.stat().st_ino == staged


@pytest.mark.parametrize("foreign", [{}, {"CNAME": b"x"}])
def test_a_folder_remembers_its_solutions(out, tmp_path, foreign):
    assert last_release(write(out, foreign)) == Release()
    release = Release(["task-one"], "1")
    publish(write(tmp_path / "site", {"a.html": b"1"}), out, release)
    assert last_release(out) == release


@pytest.mark.parametrize(
    ("page", "shown"), [(b"<p>", None), (b'<p class="solution-held">', [])]
)
def test_a_folder_of_release_1_1_is_judged_by_its_pages(out, page, shown):
    write(out, {MANIFEST: b'{"files": ["en/a.html"]}', "en/a.html": page})
    assert last_release(out).shown == shown


def test_a_file_is_no_target(tmp_path, author):
    write(tmp_path, {"notes": b""})
    with pytest.raises(BookError, match="notes is a file"):
        check_target(tmp_path / "notes" / "site", author.book)

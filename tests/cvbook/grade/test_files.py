"""What is read, what is written, and what is refused before the long run."""

import csv
import io
import json
import tempfile

import pytest

from cvbook.grade.destination import Destination
from cvbook.grade.records import Marks
from cvbook.grade.sheet import write_sheet
from cvbook.grade.submissions import find_files, read_notebook
from cvbook.problems import BookError
from tests.cvbook.grade.students import notebook


def sheet_of(name):
    return write_sheet([Marks(name, "uk", {}, [])], [], ",")


@pytest.mark.parametrize("name", ["=A1", "+1", "-1", "@a", " =A1"])
def test_a_name_like_a_formula_stays_text(name):
    assert list(csv.reader(io.StringIO(sheet_of(name))))[1][0] == f"'{name}"


def test_the_sheet_has_a_bom_and_one_line_for_any_name():
    assert sheet_of('Киі\u0308в;=1,"\n\udcff').encode() == (
        '"file","total","note"\r\n"Київ;=1,""\ufffd\ufffd",0,""\r\n'
    ).encode("utf-8-sig")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_notebook_saved_by_an_editor(tmp_path, encoding):
    text = json.dumps(notebook(["a = 'ї'\n", "b"]), ensure_ascii=False)
    (tmp_path / "a.txt").write_text(text, encoding=encoding)
    assert read_notebook(tmp_path / "a.txt").code == {1: "a = 'ї'\nb"}


def test_a_folder_that_is_empty_or_absent(tmp_path):
    with pytest.raises(BookError, match="no files to mark"):
        find_files(tmp_path, set())
    with pytest.raises(BookError, match="not a folder"):
        find_files(tmp_path / "absent", set())


def test_a_link_to_a_folder_is_listed_and_not_followed(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    assert find_files(tmp_path, set()) == [tmp_path / "loop"]


@pytest.mark.parametrize(
    ("present", "out", "words"),
    [
        ("a.ipynb", "a.ipynb", "name a .csv file"),
        ("file", "file/marks.csv", "cannot be written"),
        ("marks-feedback", "marks.csv", "cannot be written"),
        (".~lock.marks.csv#", "marks.csv", "a spreadsheet holds it"),
        ("file", "in.csv", "among the submissions"),
    ],
)
def test_a_bad_place_is_refused(tmp_path, present, out, words):
    (tmp_path / present).touch()
    with pytest.raises(BookError, match=words):
        Destination(tmp_path / out).check(tmp_path / "in-feedback")


def test_marks_are_kept_if_the_place_goes_bad(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / ".~lock.marks.csv#").touch()
    with pytest.raises(BookError, match="saved in"):
        Destination(tmp_path / "marks.csv").save("marks", {"a": "words"})
    (kept,) = tmp_path.glob("cvbook-marks-*")
    assert (kept / "marks.csv").read_bytes() == b"marks"
    assert (kept / "marks-feedback/a.txt").read_bytes() == b"words"


def test_the_longest_names_get_a_file_each(tmp_path):
    feedback = {"ї" * 124 + f"{n}.ipynb": str(n) for n in (1, 2)}
    Destination(tmp_path / "m.csv").save("", feedback)
    files = (tmp_path / "m-feedback").iterdir()
    assert {path.read_bytes() for path in files} == {b"1", b"2"}

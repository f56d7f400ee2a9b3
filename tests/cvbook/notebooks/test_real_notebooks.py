"""The notebooks of the real book: how they read, and that they run."""

import ast
import json
import re
import zipfile

import nbformat
import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from tests.chapters.pages import PAGES
from tests.conftest import text_of
from tests.cvbook.notebooks import student
from tests.cvbook.notebooks.real import cells_for_students, check_run, is_code

MYST = re.compile(
    r"\{[\w:-]+\}`|^[> ]*(:::|```+\{)|^\([\w-]+\)=|\\given", re.M
)
MISREAD = re.compile(r"[`$]|\*\*|\]\(")
TITLE = re.compile(r"\A# @title .*\n")


@pytest.fixture(scope="module")
def result(results, language):
    return results[language.code]


@pytest.fixture(scope="module")
def notebooks(edition_site, result):
    """(page, its notebook's path) for every page with code."""
    found = [
        (page, edition_site / "notebooks" / f"{name.split('/')[-1]}.ipynb")
        for name, page in result.pages.items()
        if page.cells
    ]
    assert found
    return found


def less_messages(code):
    """In a notebook, a claim's sentence stands in place of its name."""
    lines = code.split("\n")
    nodes = [n for n in ast.walk(ast.parse(code)) if isinstance(n, ast.Assert)]
    for node in sorted(nodes, key=lambda node: -node.lineno):
        lines[node.lineno - 1 : node.end_lineno] = [ast.unparse(node.test)]
    return lines


def test_every_page_with_code_has_a_notebook_in_the_archive(
    edition_site, notebooks
):
    expected = {path.name: path.read_bytes() for _, path in notebooks}
    assert {p.name for p in (edition_site / "notebooks").iterdir()} == set(
        expected
    )
    with zipfile.ZipFile(edition_site / "notebooks.zip") as archive:
        assert {n: archive.read(n) for n in archive.namelist()} == expected


def test_notebooks_are_valid_and_hold_nothing_of_the_build(notebooks, root):
    for _, path in notebooks:
        text = path.read_text(encoding="utf-8")
        nbformat.validate(json.loads(text))
        assert str(root) not in text
        notebook = student.read(path)
        assert set(notebook.metadata) == {"kernelspec", "language_info"}
        assert notebook.cells[0].metadata.jupyter.source_hidden
        for cell in student.code_cells(notebook):
            assert set(cell.metadata) <= {"jupyter", "cellView"}, path.name
            assert (cell.outputs, cell.execution_count) == ([], None)
            # The first cell may advise an upgrade, and installs nothing.
            found = re.search(
                r"cvbook|glue|(?<!    %)pip install", cell.source
            )
            assert not (found and is_code(cell))


def test_code_is_the_pages_own_less_bookkeeping_and_solutions(notebooks):
    for page, path in notebooks:
        _, *cells = filter(is_code, student.code_cells(student.read(path)))
        assert [less_messages(TITLE.sub("", c.source)) for c in cells] == [
            less_messages(page.cells[index].source)
            for index in cells_for_students(page)
        ], path.name


def test_a_notebook_brings_only_the_tables_that_it_reads(notebooks):
    brought = {
        path.stem: re.findall(
            r"_data\['cvutils/data/(\w+)", path.read_text("utf-8")
        )
        for _, path in notebooks
    }
    assert brought["02-noise"] == []
    assert brought["05-groups"] == ["countries"]
    assert brought["08-time-series"] == ["weather"]


def test_prose_is_plain_markdown(notebooks, language):
    parser = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin)
    for _, path in notebooks:
        text = student.prose(student.read(path))
        assert not MYST.search(text), path.name
        assert f"<summary>{language.words.solution}" not in text
        # Markup that a parser leaves as text was written wrongly.
        texts = [
            token.content
            for block in parser.parse(text)
            for token in block.children or []
            if token.type == "text"
        ]
        assert not list(filter(MISREAD.search, texts)), path.name
        for anchor in re.findall(r"\]\(#(.*?)\)", text):
            assert f'<a id="{anchor}"' in text, path.name


def test_no_line_of_a_solution_is_in_the_prose(notebooks):
    checked = 0
    for page, path in notebooks:
        text = student.prose(student.read(path))
        marks = r"\{solution-start\}(.*?)\{solution-end\}"
        outside = " ".join(
            re.sub(marks, "", text_of(page), flags=re.S).split()
        )
        for solution in re.findall(marks, text_of(page), re.S):
            for line in map(str.strip, solution.split("\n")):
                if len(line) > 40 and line not in outside:
                    assert line not in text
                    checked += 1
    assert checked


def test_both_editions_carry_the_same_files(site):
    def carried(path):
        first, *cells = student.code_cells(student.read(path))
        ast.parse(first.source)
        data = [TITLE.sub("", c.source) for c in cells if not is_code(c)]
        return re.findall(r'^_files\["(.*?)"\]', first.source, re.M), data

    for path in (site / "notebooks").iterdir():
        files, data = carried(path)
        assert "cvutils/fixes.py" in files
        assert (files, data) == carried(site / "en/notebooks" / path.name)


def test_the_build_never_loads_the_fixes(results):
    read = {n for page in results["uk"].pages.values() for n in page.inputs}
    assert "cvutils/plots.py" in read
    assert "cvutils/fixes.py" not in read


@pytest.mark.parametrize(
    ("code", "name"), [("uk", "00-data-and-model"), ("en", "01-kfold-by-hand")]
)
def test_a_short_one_with_styled_tables_runs_to_its_end(
    site, results, code, name, student_python, tmp_path
):
    assert any(".style." in cell.source for cell in PAGES[name].cells)
    check_run(site, results, code, name, student_python, tmp_path)

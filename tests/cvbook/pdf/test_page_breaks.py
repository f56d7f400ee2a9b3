"""A block is slid down a page in steps, to meet every way of breaking."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cvbook.outputs.pdf.breaks import split_into_runs
from cvbook.outputs.pdf.compiler import compile_book, write_project
from cvbook.outputs.pdf.listings import set_lines
from tests.conftest import UK
from tests.cvbook.pdf.conftest import SQUARE
from tests.cvbook.pdf.reading import BOTTOM, TOP, Pdf

HEIGHTS = range(250, 580, 22)
FIGURE = (
    'book-figure(picture(image("/square.svg", alt: "alt"), width: 150pt), '
    'caption: "F")'
)
END = 'block(height: 150pt, "."); at("end", kind: "end")'


@pytest.fixture
def slide(tmp_path):
    def typeset(block, kind="figure", insert="[]"):
        """In `block`, `at` makes a slot, and `at("")` calls for `insert`."""
        (tmp_path / "square.svg").write_text(SQUARE, encoding="utf-8")
        code = f"""
        import "book.typ": *
        show: book.with(title: "Книжка")
        chapter("Розділ")
        for height in {tuple(HEIGHTS)} {{
          let name = "{kind}-" + str(height)
          let inserts = ((name): (kind: "{kind}", body: {insert}))
          let at(end, ..kind) = slot(name + end, inserts: inserts, ..kind)
          pagebreak()
          block(height: height * 1pt, "#")
          {block}
        }}
        """
        write_project(tmp_path, code, UK)
        (tmp_path / "book.pdf").write_bytes(compile_book(tmp_path))
        return Pdf(tmp_path / "book.pdf")

    return typeset


def marks(pdf, sign):
    found = [char for char in pdf.root.chars() if char["text"] == sign]
    assert len(found) == len(HEIGHTS)
    return found


def pages(pdf, sign):
    return [char["page_number"] for char in marks(pdf, sign)]


def test_output_stays_with_the_end_of_its_code(slide):
    code, output = set_lines(["A", *"x" * 20, "B"]), set_lines([*"Cyz"])
    pdf = slide(f'section("H"); card(code: {code}, output: {output})')
    assert pages(pdf, "H") == pages(pdf, "A")
    assert pages(pdf, "B") == pages(pdf, "C")
    assert pages(pdf, "A") != pages(pdf, "B")  # long code does break


@given(st.lists(st.sampled_from(["", "x", "x", "x"]), min_size=4, max_size=60))
def test_runs_keep_every_line_and_leave_no_scrap_at_either_end(lines):
    runs = split_into_runs(lines)
    assert [index for run in runs for index in run] == list(range(len(lines)))
    assert min(len(runs[0]), len(runs[-1])) >= 4
    for run in runs[1:]:
        assert lines[: run.start].count("x") >= 4
        assert lines[run.start :].count("x") >= 4


def test_a_bracket_is_not_cut_from_its_contents():
    lines = [*"xxxx", "f(", "    x,", ")", *"xxxx"]
    assert range(4, 7) in split_into_runs(lines)


def starts_of_runs(code):
    lines = code.splitlines()
    runs = split_into_runs(lines, "python")
    return [lines[run.start].strip() for run in runs[1:]]


def test_python_breaks_only_between_statements():
    call = "long = f(\n" + "    x,\n\n" * 8 + ")\n"
    loop = "for x in xs:\n" + "    y = 1\n" * 10
    text = 'text = """\n' + "word\n" * 12 + '"""\n'
    function = "# Why.\n@cached\ndef f():\n" + "    y = 1\n" * 5
    assert starts_of_runs(call + loop + text + function) == [
        "for x in xs:",
        'text = """',
        "# Why.",
    ]


def test_a_long_block_breaks_between_its_own_statements():
    body = "".join(f"    y = f(\n        {i},\n    )\n" for i in range(8))
    starts = starts_of_runs(f"if x:\n{body}else:\n{body}")
    assert len(starts) > 8
    assert set(starts) == {"y = f("}


def test_a_statement_as_long_as_a_page_and_a_fragment_still_break():
    assert starts_of_runs("xs = [\n" + "    1,\n" * 70 + "]")
    assert starts_of_runs("else:\n" + "    y = 1\n" * 30)


def test_a_checklist_is_never_split(slide):
    pdf = slide('checklist("A", list(..("x",) * 15, "B"))')
    assert pages(pdf, "A") == pages(pdf, "B")


def test_a_figure_is_in_the_text_or_at_the_head_of_the_next_page(slide):
    block = f'paragraph("A"); at(""); paragraph("C"); {END}'
    pdf = slide(block, insert=FIGURE)
    delays = set()
    for text, caption in zip(marks(pdf, "A"), marks(pdf, "F"), strict=True):
        delay = caption["page_number"] - text["page_number"]
        assert 0 < caption["top"] - (TOP if delay else text["top"]) < 190
        delays.add(delay)
    assert delays == {0, 1}


def test_a_figure_waits_for_the_end_of_a_broken_frame(slide):
    code = set_lines(["A", *"x" * 20, "B"])
    block = f'at(""); card(code: {code}); at("after"); {END}'
    pdf = slide(block, insert=FIGURE)
    orders = set()
    for found in zip(*(marks(pdf, sign) for sign in "ABF"), strict=True):
        found = sorted(found, key=lambda char: char["doctop"])
        orders.add("".join(char["text"] for char in found))
    assert orders == {"FAB", "ABF"}


@pytest.mark.parametrize("sticky", ["true", "false"])
@pytest.mark.thorough
def test_a_listing_is_whole_and_floats_only_to_fill_a_wide_gap(slide, sticky):
    code = set_lines(["A", *"x" * 24, "B"])
    block = f'at("before"); paragraph("L", sticky: {sticky}); at(""); {END}'
    pdf = slide(block, "listing", f"card(code: {code})")
    assert pages(pdf, "A") == pages(pdf, "B")
    pointers = {tag.page for tag in pdf.tags("P") if "Код: с." in tag.text()}
    for height, start, code in zip(
        HEIGHTS, pages(pdf, "#"), pages(pdf, "A"), strict=True
    ):
        room = 1 - height / (BOTTOM - TOP)
        if code > start and room > 1 / 3:
            assert start in pointers
        elif code == start or room < 1 / 4:
            assert start not in pointers
    assert pointers


def test_a_last_page_is_never_a_scrap(slide):
    lines = 'for i in range(24) { at(str(i)); paragraph("x") }'
    pdf = slide(f'{lines}; paragraph("Z"); at("end", kind: "end")')
    ends = [char["bottom"] - TOP for char in marks(pdf, "Z")]
    assert min(ends) > (BOTTOM - TOP) / 5

"""The baseline from an author's side: build, see the table, accept."""

import re

import pytest

from cvbook.problems import BookError
from cvbook.run import baseline
from cvbook.run.changes import compare, format_table
from cvbook.run.values import Values
from tests.cvbook.conftest import snapshot

GLUE = "from cvbook.cells import glue_text\nglue_text(mean=f'{x:.4f}')"


def write_page(tiny, x):
    tiny.page(
        tiny.cell(f"x = {x}\nprint(f'середнє {{x:.4f}}')")
        + tiny.cell(GLUE, ":tags: [remove-cell]")
        + "У тексті {glue:text}`mean`."
    )


def test_a_value_must_be_accepted_when_new_changed_or_gone(tiny, author):
    write_page(tiny, 0.83)
    author.fails_twice(r"glued mean +\| \(none\) +\| 0.8300")
    author.accept()
    write_page(tiny, 0.84)
    table = author.fails_twice(r"page +\| place +\| accepted +\| new")
    assert "cell at line 9 | середнє 0.8300 | середнє 0.8400" in table
    author.accept()
    assert "середнє 0.8400" in author.lines[-1]
    assert author.executed() == 0
    tiny.page("Без коду.")
    author.fails_twice(r"glued mean +\| 0.8400 +\| \(vanished\)")


def test_the_page_shows_the_run_and_never_the_baseline(tiny, author):
    write_page(tiny, 0.83)
    author.accept()
    write_page(tiny, 0.8301)
    author.build()
    page = (tiny.site / "chapters/one.html").read_text(encoding="utf-8")
    assert page.count("0.8301") >= 3
    assert "0.8300" not in page


def test_a_deleted_pages_values_have_vanished(tiny, author):
    tiny.write(
        "tests/baseline/chapters/old.json",
        '{"format": 1, "printed": ["7"], "glued": {}}',
    )
    author.fails_twice(r"chapters/old.md .* 7 +\| \(vanished\)")
    author.accept()
    assert baseline.stored_docnames(author.book) == []


def test_accept_records_nothing_when_any_assertion_fails(tiny, author):
    write_page(tiny, 0.83)
    author.accept()
    before = snapshot(tiny.root / "tests")
    write_page(tiny, 0.84)
    tiny.page(tiny.cell("assert False, 'хибно'"), name="two")
    with pytest.raises(BookError, match="two.md:10: AssertionError: хибно"):
        author.accept()
    assert snapshot(tiny.root / "tests") == before


def test_every_kind_of_output_is_a_value(tiny, author):
    tiny.page(
        tiny.cell("6 * 7", ":tags: [remove-output]")
        + tiny.cell("from IPython.display import Markdown\nMarkdown('**5**')")
        + tiny.cell("from sklearn.svm import SVC\nSVC()")
        + tiny.cell("for i in (1, 2, 3):\n    print(f'\\r{i}/3', end='')")
        + tiny.cell("from myst_nb import glue\nglue('n', 3, display=False)")
        + tiny.cell(
            "import matplotlib.pyplot as plt\n"
            "from cvbook.cells import glue_frames\n"
            "draw = lambda k: (plt.figure(), f'K = {k}')\n"
            "glue_frames('f', draw, {'K': [2, 3]}, start=[2])"
        )
    )
    author.accept()
    values = baseline.load(author.book, "chapters/one").values
    assert values.printed == ["42", "**5**", "SVC()", "3/3"]
    assert values.glued == {
        "n": "3",
        "f, frame 1": "K = 2",
        "f, frame 2": "K = 3",
    }


REFUSED = [
    (f"x = 1\n{GLUE}\n{GLUE}", "`mean` is glued twice"),
    ("[object()]", "<object at 0x.* would differ on every run"),
    (
        "from IPython.display import HTML\nHTML('<b>5</b>')",
        "this output cannot be shown",
    ),
    (
        "display({'text/html': '<b>5</b>'}, raw=True)",
        "this output cannot be shown",
    ),
    ("'x' * 3_000_000", ".*2,000,000 characters"),
]


def test_outputs_that_cannot_be_published(tiny, author):
    tiny.page("".join(tiny.cell(code) for code, _ in REFUSED))
    problems = author.refusal().split("\n")
    assert len(problems) == len(REFUSED)
    for problem, (_, words) in zip(problems, REFUSED, strict=True):
        assert re.match(rf"chapters/one.md:\d+: {words}", problem)


def test_a_listing_follows_an_edit_within_one_process(tiny, author):
    tiny.page("```{literalinclude} ../taught.py\n:pyobject: wanted\n```")
    for before in ("", "def other():\n    pass\n\n\n"):
        tiny.write("taught.py", before + "def wanted():\n    pass\n")
        author.build()
        page = (tiny.site / "chapters/one.html").read_text(encoding="utf-8")
        assert ">wanted<" in page
        assert ">other<" not in page


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("while True:\n    print('x' * 1000)", "11: .*2,000,000 characters"),
        (
            "import matplotlib.pyplot as plt\n"
            "plt.scatter(range(10**6), range(10**6))\nplt.show()",
            r"\d+: .*1,000,000 marks.* 100,000",
        ),
    ],
)
def test_too_much_output_is_refused_at_its_limit(tiny, author, code, words):
    tiny.page(tiny.cell(code))
    with pytest.raises(BookError, match=f"one.md:{words}"):
        author.accept()


def test_a_long_output_gives_a_short_table():
    lines = [f"рядок {n}" for n in range(8000)]
    new = Values([f"{line}!" for line in lines], cells=["cell 9"] * 8000)
    table = format_table({"p": compare("p", Values(lines), new)}, {})
    assert table.count("\n") < 70
    assert "and 7940 more" in table

"""Pages that stock Jupyter Book would publish in spite of a failure."""

import re

import pytest

from tests.conftest import HEADER, TinyBook
from tests.cvbook.conftest import Author
from tests.cvbook.markup.rendering import rendered

cell = TinyBook.cell
FAILING = "assert 1 > 2"
REFUSED = [
    (cell(FAILING, ":tags: [skip-execution]"), "9: `skip-execution`"),
    (cell(FAILING, ":tags: [raises-exception]"), "9: `raises-exception`"),
    (cell(FAILING, ":tags: [remove-stderr]"), "9: `remove-stderr`"),
    (cell(FAILING, ":tags: skip-execution"), "9: give tags as a list"),
    (cell("", ":load: other.py"), "9: :load: is not supported"),
    (f"````{{note}}\n{cell(FAILING)}````", "10: this code cell would not"),
    (f":::{{code-cell}}\n{FAILING}\n:::", "9: this code cell would not"),
    (cell("x = 1\n!false"), "11: not plain Python"),
    (cell(f"%%capture\n{FAILING}"), "10: not plain Python"),
    (cell("warnings.simplefilter('ignore')"), "10: ignoring warnings"),
    ("Це {eval}`x`.", "9: {eval} would be blank"),
    ("```{include} notes.txt\n```", "9: {include} is refused"),
    ("```{csv-table}\n:file: a.csv\n```", "10: a table from a file"),
    ("Вийшло 83 %.", '9: "83 %" is a typed result'),
    (f"``{{code-cell}}\n{FAILING}\n``", "9: this code cell would not"),
    (":::{dropdown} Підказка\nТекст.\n\nДалі.", "9: this fence is not"),
    (":::{note}\nТекст.\n\n:::{rule}\nТак.\n:::", "9: this fence is not"),
    (cell("1", ":tags: [remove_cel]"), "9: .* Write `remove-cell`"),
    (cell("1", ":tag: [hide-input]"), "9: `tag` .* Write `tags`"),
    (cell("1", ":mystnb: {figure: {captoin: А}}"), "9: .* `caption`"),
    (cell("clear_output(wait=True)"), "10: clear_output is refused"),
    (cell("np.seterr(all='ignore')"), "10: ignoring warnings"),
    (cell("glue_text(n='{n}')"), "10: .* Write f'{n}'"),
    ("```{table} Про `x`\n|а|\n|-|\n```", "9: a title with a backtick"),
    ("<<<<<<< HEAD\nТак.\n=======\nНі.\n>>>>>>> other", "9: a merge"),
    ("| а | б |\n|-|-|\n| в | $|y - z|$ |", "11: this row has more cells"),
    ("> а | б\n> -|-\n> в | `a | b`", "11: this row has more cells"),
    ("Так.\nЦе $40 today, or $20.", "10: .* would be set as a formula"),
    ("+++ {tags}\n\nТак.", "9: unreadable options"),
    ("+++ []\n\nТак.", "9: unreadable options"),
    ("Так.{claim}`lost`", "9: nothing checks the claim lost"),
    ("## Це {glue:text}`a.md::n:s`", "9: a heading cannot show"),
]


@pytest.mark.parametrize(("body", "words"), REFUSED)
def test_refused_in_a_page(tiny, author, body, words):
    tiny.page(body)
    assert re.search(f"chapters/one.md:{words}", author.linted())


@pytest.mark.parametrize(
    "setting",
    [
        "mystnb:\n  execution_mode: 'off'",
        "mystnb:\n  execution_allow_errors: true",
        "execution:\n  allow_errors: true",
        "myst:\n  substitutions:\n    mean: 0.83",
    ],
)
def test_refused_in_a_header(tiny, author, setting):
    header = HEADER.replace("kernelspec", f"{setting}\nkernelspec")
    tiny.page(cell(FAILING), header=header)
    assert re.search("chapters/one.md:1: `.*` is refused", author.linted())


def test_cells_without_a_header(tiny, author):
    tiny.page(cell(FAILING), header="")
    assert "chapters/one.md:1: code cells need a header" in author.linted()


def test_a_page_missing_from_the_contents(tiny, author):
    tiny.page("Текст.")
    tiny.write("chapters/lost.md", "# Загублена\n")
    assert "chapters/lost.md: not in _toc.yml" in author.linted()


def test_a_listed_page_that_does_not_exist(tiny, author):
    tiny.page("Текст.").unlink()
    assert "_toc.yml lists chapters/one.md" in author.linted()


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16"])
def test_a_page_that_is_not_utf8(tiny, author, encoding):
    tiny.page("").write_text("# Назва\n", encoding=encoding)
    assert "chapters/one.md: 'utf-8' codec can't decode" in author.linted()


GLUED = "import numpy, myst_nb\n" + "\n".join(
    f"myst_nb.glue({name!r}, {value}, False)"
    for name, value in [
        ("scalar", "numpy.float64(1)"),
        ("word", "str(1)"),
        ("listed", "str([numpy.float64(1)])"),
    ]
)
WARNED = [
    ("Це {glue:text}`mena`.", ":9: .*mena"),
    ("Це {glue:text}`../index.md::mena:s`.", ".*glue"),
    ("Це $x = {glue:text}`mean`$.", ".*does not work in a formula"),
    ("Див. {ref}`nowhere`.", ":9: .*nowhere"),
    ("Це {glue:text} `mean`.", ":9: .*as it was typed"),
    ("Це {glue: text}`mean`.", ":9: .*as it was typed"),
    ("Це {{ mean }}.", ":9: .*as it was typed"),
    ("Це так.[^lost]", r":9: the footnote \[\^lost\] is not defined"),
    ("```{solution-end}\n```", ":9: .*must come in pairs"),
    ("```{literalinclude} log.txt\n```", ':9: "0.97" in log.txt is a typed'),
]
REPRS = [
    "glue:text}`scalar",
    "glue}`scalar",
    "glue}`word",
    "glue:text}`listed",
]


@pytest.fixture(scope="module")
def warned(make_tiny):
    """What two builds say of pages with faults that only Sphinx finds."""
    author = Author(tiny := make_tiny())
    tiny.config["sphinx"]["config"]["suppress_warnings"] = ["mystnb", "ref"]
    for number, (body, _) in enumerate(WARNED):
        tiny.page(body, name=f"page-{number}")
    for blank in (0, 1, 3):
        tiny.page(
            "Див. {ref}`nowhere`.", f"blank-{blank}", header="\n" * blank
        )
    for name in ("log.txt", "marks.csv", "code.py"):
        tiny.write(f"chapters/{name}", "точність = 0.97\n")
    for name in ("marks.csv", "code.py"):
        tiny.page(f"```{{literalinclude}} {name}\n```", name=name[:3])
    uses = "".join(f"Це {{{use}`.\n\n" for use in REPRS)
    tiny.page(uses + cell(GLUED), name="reprs")
    author.accept()
    said = author.build_refusal()
    # Sphinx does not repeat a warning for a page that it has already read.
    assert author.build_refusal() == said
    assert not tiny.site.exists()
    assert "Traceback" not in said
    return said


@pytest.mark.parametrize("number", range(len(WARNED)))
def test_a_sphinx_warning_is_fatal_even_if_suppressed(warned, number):
    assert re.search(f"page-{number}.md{WARNED[number][1]}", warned)


@pytest.mark.parametrize("blank", [0, 1, 3])
def test_a_warning_has_the_right_line(warned, blank):
    assert re.search(f"blank-{blank}.md:{blank + 3}: .*nowhere", warned)


def test_listed_code_and_data_may_hold_numbers(warned):
    assert warned.count("0.97") == 1


@pytest.mark.parametrize("number", range(len(REPRS)))
def test_a_glued_repr(warned, number):
    assert re.search(f"reprs.md:{9 + 2 * number}: .*formatted string", warned)


@pytest.mark.parametrize(
    ("name", "text"),
    [("_toc.yml", "root: [\n"), ("_toc.yml", "a: 1"), ("_config.yml", "")],
)
def test_broken_settings_are_named(tiny, author, name, text):
    tiny.write(name, text)
    assert name in author.refusal()


def test_one_build_reports_every_step_of_every_page(tiny, author):
    tiny.page("Вийшло 0.83.\n\nДив. {ref}`nowhere`.")
    tiny.page(cell(FAILING) + "Це {glue:text}`lost`.", name="two")
    tiny.page(cell("print(7)"), name="three")
    said = author.build_refusal()
    for words in (
        'one.md:9: "0.83"',
        "one.md:11: undefined label: 'nowhere'",
        "two.md:10: AssertionError",
        "three.md | cell at line 9",
    ):
        assert words in said
    assert "lost" not in said  # it follows from the failure


def test_pages_that_the_lint_refuses_stop_no_builder(tiny, author, no_kernel):
    for number, (body, _) in enumerate(REFUSED):
        tiny.page(body, name=f"page-{number}")
    tiny.page("", name="bytes").write_bytes(b"\xff")
    said = author.build_refusal()
    for number, (_, words) in enumerate(REFUSED):
        assert re.search(f"page-{number}.md:{words}", said)
    assert "bytes.md: 'utf-8' codec" in said
    assert "builder stopped" not in said


def test_a_conflict_in_the_bibliography(tiny, author):
    tiny.config["bibtex_bibfiles"] = "refs.bib"
    tiny.write("refs.bib", "\n<<<<<<< HEAD\n=======\n>>>>>>> other\n")
    tiny.page("Текст.")
    assert "refs.bib:2: a merge conflict" in author.linted()


@pytest.mark.parametrize("value", [0.83, "Вийшло 83%", {"best": ["0,83"]}])
@pytest.mark.parametrize("group", ["parse", "sphinx"])
def test_a_result_typed_in_a_substitution(tiny, author, group, value):
    settings = tiny.config[group].get("config", tiny.config[group])
    settings["myst_substitutions"] = {"name": "Курс", "cut": "{given}`0.5`"}
    tiny.save_settings()
    assert author.linted() == ""
    settings["myst_substitutions"]["score"] = value
    tiny.save_settings()
    assert re.match(r"_config.yml:\d+: .* is a typed result", author.linted())


def test_what_an_author_brings_from_jupyter_works(tiny):
    tiny.page(
        cell("%matplotlib inline\nx = 1")
        + "| а | б |\n|-|-|\n| в | $\\vert y \\vert$, `a \\| b` | |\n"
    )
    rendered(tiny, "html")
    assert "a | b" in (tiny.site / "chapters/one.html").read_text(
        encoding="utf-8"
    ).replace('</span> <span class="pre">', " ")

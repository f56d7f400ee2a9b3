"""Assertions and figures are held to the baseline, as numbers are."""

import json

from cvbook.source.assertions import reword

SENTENCE = "Оцінка висока."


def write_claim(tiny, x="0.83", test="x > bound", bound="0.7"):
    check = f'bound = {bound}\nassert {test}, "high"' if test else "pass"
    mark = "{claim}`high`" if test else ""
    tiny.page(
        tiny.cell(f"x = {x}")
        + tiny.cell(check, ":tags: [claims]")
        + f"Спершу вступ.\n{SENTENCE}{mark} Далі інше."
    )


def test_a_false_claim_shows_its_values_and_its_sentence(tiny, author):
    write_claim(tiny, x="0.5")
    assert author.refusal().split("\n    ") == [
        "chapters/one.md:17: AssertionError: high",
        'assert x > bound, "high"',
        "x = 0.5000",
        "bound = 0.7000",
        f"chapters/one.md:21 says: {SENTENCE}",
    ]


def test_a_loosened_or_removed_assertion_is_a_change(tiny, author):
    write_claim(tiny)
    author.accept()
    for edit, row in [
        ({"test": "x >= bound"}, "x >= bound"),
        ({"bound": "0.1"}, "bound = 0.1000"),
        ({"test": ""}, "(vanished)"),
    ]:
        write_claim(tiny, **edit)
        table = author.refusal()
        assert "claim high" in table
        assert row in table
        assert (SENTENCE in table) == (edit != {"test": ""})


def test_an_assertion_that_never_runs_checks_nothing(tiny, author):
    code = 'for x in []:\n    assert x, "high"'
    tiny.page(tiny.cell(code) + "Так.{claim}`high`")
    assert "one.md:11: this assertion never ran" in author.refusal()


def test_a_changed_value_names_the_sentences_of_every_page(tiny, author):
    glue = "from cvbook.cells import glue_text\nglue_text(n=str(len('ab')))"
    tiny.page(tiny.cell(glue) + "Ось. Їх {glue:text}`n`.")
    tiny.page("Там {glue:text}`one.md::n:s`.", name="two")
    table = author.refusal()
    assert "chapters/one.md:14: Їх {n}." in table
    assert "chapters/two.md:9: Там {one.md::n}." in table


def test_a_strict_book_ties_each_assertion_and_guess(tiny, author):
    tiny.config["sphinx"]["config"]["cvbook_strict"] = True
    tiny.page(
        tiny.cell('assert True\nassert True, "idle"') + ":::{guess}\nЩо?\n:::"
    )
    said = author.linted()
    assert "one.md:10: this assertion belongs to no claim" in said
    assert "one.md:11: no sentence cites this assertion" in said
    assert "one.md:14: give this guess a list of options" in said


def write_figure(tiny, ys="[1, 2, 4]", names="'ab'", style="'red'"):
    tiny.page(
        tiny.cell(
            f"import matplotlib.pyplot as plt\nnames = {names}\n"
            "def draw(k):\n"
            "    figure, ax = plt.subplots()\n"
            f"    ax.plot({ys}, label=names[0], color={style})\n"
            "    ax.plot([k, 0, 0], label=names[1])\n"
            "    ax.legend()\n"
            "    return figure, f'K = {k}'\n"
            "draw(1)\nplt.show()\nassert names",
            ":mystnb: {figure: {name: fig-one, caption: Лінії}}",
        )
        + tiny.cell(
            "from cvbook.cells import glue_frames\n"
            "glue_frames('fig-one', draw, {'K': [1, 2]}, start=[1])",
            ":tags: [remove-cell]",
        )
    )


def test_a_figure_is_held_by_what_it_plots_and_says(tiny, author):
    write_figure(tiny)
    author.accept()
    write_figure(tiny, style="'blue'")
    assert author.executed() == 1
    write_figure(tiny, names="'ba'")
    assert "| figure fig-one " in author.refusal()
    write_figure(tiny, ys="[1, 2, 4 if k == 1 else 5]")  # one frame alone
    table = author.refusal()
    assert "| figure fig-one, frame 2" in table
    assert "| figure fig-one  " not in table


def test_format_1_builds_with_a_notice_until_it_is_accepted(tiny, author):
    write_figure(tiny)
    glued = {f"fig-one, frame {k}": f"K = {k}" for k in (1, 2)}
    old = {"format": 1, "printed": [], "glued": glued}
    tiny.write("tests/baseline/chapters/one.json", json.dumps(old))
    author.executed()
    assert "assertions and figures of chapters/one" in author.lines[-1]
    author.accept()
    author.executed()
    assert "notice" not in author.lines[-1]


def test_a_message_of_the_authors_own_is_not_reworded():
    code = 'assert a, "high"\nassert not report, report'
    assert reword(code, lambda _: "") == "assert a\nassert not report, report"

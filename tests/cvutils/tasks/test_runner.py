"""What every checker promises, whatever the task."""

import itertools
import re
import warnings

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

from cvutils import tasks
from cvutils.tasks import runner
from tests.cvutils.tasks.helpers import assert_accepts, assert_rejects
from tests.cvutils.tasks.test_estimates import empty

EVERY = [getattr(tasks, name) for name in tasks.__all__]
OF_FUNCTIONS = [c for c in EVERY if c is not tasks.check_choose_splitter]


def not_implemented(*_):
    raise NotImplementedError


def half_done(*_):
    X, y = ...
    return X, y


def dots_as_data(*_):
    rows = ...
    return np.arange(3)[rows][5]


@pytest.mark.parametrize("check", EVERY)
@pytest.mark.parametrize("answer", [None, ...])
def test_a_missing_answer_gets_a_friendly_line(check, answer, capsys):
    assert not check(answer)
    assert capsys.readouterr().out.startswith("● Завдання ще не розвʼязано")


@pytest.mark.parametrize("check", OF_FUNCTIONS)
def test_an_unfinished_function_gets_a_friendly_line(check):
    stubs = [lambda *_: None, lambda *_: ..., lambda *_: [..., ...]]
    for stub in [*stubs, not_implemented, half_done, dots_as_data]:
        verdict = check(stub)
        assert not verdict
        assert verdict.message.startswith("●")


JUNK = [
    "text",
    True,
    0.5,
    10**400,
    1j,
    np.nan,
    {},
    {"a": 1},
    [],
    [[]],
    [None] * 3,
    [np.nan] * 3,
    [np.inf] * 4,
    ({"depth": [1], "width": None}, 0.5, "model"),
    (0.1, 0.2, np.array(["A", "B"])),
    [([0.0], [1.0])],
    [([True], [False])],
    [([-1], [10**30])],
    [([[0, 1]], [[2]])],
    np.zeros((3, 3)),
    np.array(3),
    object(),
    list,
]


@pytest.mark.parametrize("check", EVERY)
def test_junk_is_refused_without_a_traceback(check):
    for junk in JUNK:
        assert check(junk).message.startswith("✗")
        assert check(lambda *_, junk=junk: junk).message.startswith("✗")


@pytest.mark.parametrize("check", OF_FUNCTIONS)
def test_an_exception_shows_the_readers_line(check, capsys):
    def crashes(*_):
        return np.zeros(2).reshape(7)

    assert_rejects(check(crashes), r"ValueError.*\n  Рядок \d+ у crashes: ret")
    assert max(map(len, capsys.readouterr().out.splitlines())) <= 70


def test_an_exception_in_a_lazy_part_of_the_answer_is_shown():
    def lazy(n, k, seed):
        return [((1 // 0 for _ in range(n)), [0])]

    assert_rejects(tasks.check_shuffled_folds(lazy), "ZeroDivisionError")


def test_a_bad_index_is_not_taken_for_unfinished_work():
    # NumPy's message for it mentions an ellipsis.
    verdict = tasks.check_empty_folds(lambda y, splits: y[0.5])
    assert_rejects(verdict, "IndexError")


def test_an_endless_generator_is_cut_short():
    verdict = tasks.check_shuffled_folds(
        lambda *_: itertools.repeat(([0], [1]))
    )
    assert_rejects(verdict, "Розбиттів вийшло")


def test_a_wrong_signature_names_the_arguments():
    verdict = tasks.check_empty_folds(lambda y: [])
    assert_rejects(verdict, r"приймати аргументи \(y, splits\)")


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("y", lambda y, splits: y.sort()),
        ("splits", lambda y, splits: splits.pop()),
        ("splits", lambda y, splits: splits.__setitem__(0, None)),
        ("splits", lambda y, splits: splits[0][1].fill(0)),
    ],
)
def test_a_changed_argument_is_named(name, spoil):
    def answer(y, splits):
        found = empty(y, splits)
        spoil(y, splits)
        return found

    assert_rejects(tasks.check_empty_folds(answer), f"аргумент {name},")


def test_warnings_neither_escape_nor_fail_the_answer(capsys):
    def noisy(y, splits):
        warnings.warn("deprecated", FutureWarning, stacklevel=1)
        return empty(y, splits)

    with warnings.catch_warnings(action="error"):
        assert_accepts(tasks.check_empty_folds(noisy))
    assert capsys.readouterr() == (
        "✓ Правильно: усі перевірки пройдено.\n",
        "",
    )


@pytest.mark.parametrize(("seconds", "is_warned"), [(12, False), (32, True)])
def test_a_slow_solution_passes_but_hears_of_the_graders_limit(
    seconds, is_warned, monkeypatch
):
    monkeypatch.setattr(
        runner, "process_time", iter([5, 5 + seconds]).__next__
    )
    verdict = tasks.check_empty_folds(empty)
    assert_accepts(verdict)
    assert ("тривала 32 с" in verdict.message) == is_warned
    assert ("через 60 с" in verdict.message) == is_warned


def test_the_limit_that_students_hear_of_is_the_one_lecturers_read(root):
    manual = (root / "docs/grading.md").read_text(encoding="utf-8")
    assert f"| `--time-limit SECONDS` | {runner.TIME_LIMIT} |" in manual


def test_a_verdict_adds_nothing_to_a_cells_output():
    assert DisplayFormatter().format(tasks.check_spread(None)) == ({}, {})


@pytest.mark.parametrize("name", tasks.__all__)
def test_the_page_has_a_whole_task_for_each_checker(name, root):
    page = (root / "chapters/tasks.md").read_text(encoding="utf-8")
    label = name.removeprefix("check_").replace("_", "-")
    task = page.split(f"(task-{label})=")[1].split("{solution-end}")[0]
    statement, solution = task.split(f"{{solution-start}} task-{label}")
    assert "[starter]" in statement
    assert f"\n{name}(" in statement
    assert f"<hints-{label}>" in statement
    assert f"\nassert {name}(" in solution
    hints = re.split(r"\(hints-", page.split(f"(hints-{label})=")[1])[0]
    assert f"`task-{label}`" in hints
    assert hints.count("{dropdown}") in (2, 3)

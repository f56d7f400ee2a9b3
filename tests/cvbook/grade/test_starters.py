"""Which of two definitions is the student's answer."""

import ast

import pytest

from cvbook.grade.records import Task
from cvbook.grade.starters import find_leftovers

STARTER = "def f(x):\n    return 0"
STARTERS = frozenset([ast.dump(ast.parse(STARTER).body[0])])
TASK = Task("1", "one.md", "check", "check(f)", ("f",), STARTERS, "", "")


@pytest.mark.parametrize(
    ("later", "is_leftover"),
    [
        (STARTER + "  # a comment", True),
        ("def f(x): ...", True),
        ("def f(x):\n    'To do.'\n    raise NotImplementedError", True),
        ("def f(x):\n    y = ...\n    return y", True),
        ("def f(x):\n    y = 1\n    return ...", True),
        ("f = {'a': 1, 'b': ...}", True),
        ("def f(x):\n    return x[..., 0]", False),
        ("def f(x: tuple[int, ...] = ...):\n    return x", False),
        ("def f(x):\n    ...\n    return x", False),
        ("def f(x):\n    y = ...\n    y = x\n    return y", False),
        ("def f(x):\n    return x\n    return ...", False),
    ],
)
def test_a_later_definition(later, is_leftover):
    statements = ast.parse(f"def f(x): return -x\n{later}").body
    expected = {statements[1]} if is_leftover else set()
    assert find_leftovers(statements, TASK) == expected


def test_the_only_definition_stays_however_unfinished():
    assert find_leftovers(ast.parse(STARTER).body, TASK) == set()

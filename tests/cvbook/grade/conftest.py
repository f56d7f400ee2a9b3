"""A small course with checkers of its own, which load in no time."""

import pytest

CHECKERS = """\
import math

LANGUAGE = "uk"
WORDS = {"uk": ("так", "ні"), "en": ("yes", "no")}


def set_language(code):
    global LANGUAGE
    LANGUAGE = code


def say(passed):
    print(WORDS[LANGUAGE][not passed])
    return passed


def check_double(function):
    return say(math.isclose(function(4), 8))


def check_square(function):
    return say(function(3) == 9)


def check_table(table):
    return say(table == {"one": 1})
"""
IMPORTS = "from course import check_double, check_square, check_table"
TASKS = [
    ("1", "def double(x):\n    ...", "check_double(double)"),
    ("2", "def square(x):\n    y = ...\n    return y", "check_square(square)"),
    ("7", 'table = {"one": ...}', "check_table(table)"),
]


@pytest.fixture(scope="session")
def make_course(make_tiny):
    def make(more=""):
        book = make_tiny()
        book.config["sphinx"]["config"]["cvbook_package"] = "course"
        book.write("course/__init__.py", CHECKERS)
        book.write("editions/en/book.po", "")
        body = book.cell(IMPORTS, ":tags: [scaffold]")
        for number, starter, check in TASKS:
            body += f"## Завдання {number}. Крок 0\n\n"
            body += book.cell(starter, ":tags: [starter]") + book.cell(check)
        book.page(body + more, title="Завдання")
        return book

    return make


@pytest.fixture
def course(make_course):
    return make_course()

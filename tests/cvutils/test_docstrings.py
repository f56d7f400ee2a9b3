"""What `help()` and the reference say of a public name is whole and true."""

import doctest
import inspect
import os
import pkgutil
import re
from importlib import import_module
from unittest.mock import patch

import matplotlib.pyplot as plt
import pytest

import cvutils
from cvbook.source.catalogue import read_words
from cvbook.translation.package import HEADING, catalogue_name
from cvutils.language import SOURCE, list_languages, speaking
from tests.conftest import ROOT

REFERENCE = (ROOT / "chapters/reference.md").read_text(encoding="utf-8")
API = re.compile(
    r"^```\{api\} \.\./(\S+?)(?:/__init__)?\.py\n(.*?)^```", re.M | re.S
)
# Each entry's name, its module, and what the page adds to its summary.
ENTRIES = {
    name: (path.replace("/", "."), note)
    for path, body in API.findall(REFERENCE)
    for names, _, note in (line.partition(":") for line in body.splitlines())
    for name in names.split()
}
PUBLIC = {
    name: getattr(import_module(module), name)
    for name, (module, _) in ENTRIES.items()
} | {name: getattr(cvutils, name) for name in cvutils.__all__}
METHODS = {
    f"{name}.{key}": member
    for name, owner in PUBLIC.items()
    if inspect.isclass(owner)
    for key, member in vars(owner).items()
    if inspect.isfunction(member) and not key.startswith("_")
}
DOCUMENTED = PUBLIC | METHODS
LISTS = ["Parameters", "Returns", "Attributes"]


def sections(text):
    _, *rest = HEADING.split(text)
    return dict(zip(rest[::2], rest[1::2], strict=True))


def heads(section):
    """The lines `name : type`."""
    return re.findall(r"^\S.*", section, re.M)


def names(section):
    lists = (head.partition(" : ")[0] for head in heads(section))
    return [name for each in lists for name in each.split(", ")]


def defaults(section):
    return [head.partition("default=")[2] for head in heads(section)]


def examples(text):
    found = doctest.DocTestParser().get_examples(text)
    return [(example.source, example.want) for example in found]


def test_every_example_prints_what_it_shows():
    walk = pkgutil.walk_packages(cvutils.__path__, "cvutils.")
    modules = [cvutils, *(import_module(each.name) for each in walk)]
    finder = doctest.DocTestFinder()
    runner = doctest.DocTestRunner(verbose=False)
    for module in modules:
        # As the reference says, only the public names need no import.
        for test in finder.find(module, globs=PUBLIC):
            with speaking(SOURCE), plt.rc_context(), patch.dict(os.environ):
                runner.run(test)
    plt.close("all")
    assert runner.tries >= len(PUBLIC)
    assert runner.failures == 0


@pytest.mark.parametrize("name", DOCUMENTED)
def test_a_docstring_has_its_sections(name):
    described = DOCUMENTED[name]
    text = inspect.getdoc(described)
    found = sections(text)
    assert not re.search(r"\{[\w:]+\}`", text), "help() would show the role"
    if inspect.isclass(described):
        assert names(found.get("Attributes", ""))
        return
    signature = inspect.signature(described)
    arguments = [each for each in signature.parameters if each != "self"]
    given = [each.lstrip("*") for each in names(found.get("Parameters", ""))]
    assert given == arguments
    assert ("Returns" in found) == (signature.return_annotation is not None)
    # A method is shown in the example of what makes its object.
    assert name in METHODS or f"{name}(" in found.get("Examples", "")


@pytest.mark.parametrize("name", PUBLIC)
def test_the_reference_links_a_name_to_its_lesson(name):
    assert name in ENTRIES
    assert "{ref}`" in ENTRIES[name][1]


def test_the_reference_names_every_entry():
    """An empty `{api}` would list names that these tests do not see."""
    assert [path for path, body in API.findall(REFERENCE) if not body] == []


@pytest.mark.parametrize("code", sorted({*list_languages()} - {SOURCE}))
def test_a_translation_keeps_the_names_and_the_examples(code):
    name = catalogue_name("cvutils", code)
    headings = {}
    for text, translation in read_words(ROOT / name, name).items():
        assert examples(translation) == examples(text)
        ours, theirs = sections(text), sections(translation)
        assert len(theirs) == len(ours), translation
        for heading, other in zip(ours, theirs, strict=True):
            assert headings.setdefault(heading, other) == other != heading
            if heading in LISTS:
                assert names(theirs[other]) == names(ours[heading])
                assert defaults(theirs[other]) == defaults(ours[heading])
    assert headings.keys() >= {*LISTS}

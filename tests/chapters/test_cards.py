"""Every claim's card can be read by a student."""

import ast
import builtins

import pytest

from cvbook.outputs.site.claims.code import code_of, comment_on
from cvbook.source.assertions import find_assertions
from cvbook.source.names import bound, reads
from cvbook.source.pages import Check
from tests.chapters.pages import PAGES
from tests.conftest import UK


def cards(name):
    page, found = PAGES[name], {}
    for cell in page.cells:
        for each in cell.assertions:
            found.setdefault(each.claim, []).append(Check(cell, each))
    return found.items()


@pytest.mark.parametrize("name", PAGES)
def test_every_assertion_is_said_in_words(name):
    bare = [
        check.assertion.test
        for _, checks in cards(name)
        for check in checks
        if not comment_on(PAGES[name], check, UK)
    ]
    assert bare == []


@pytest.mark.parametrize("name", PAGES)
def test_a_card_defines_its_names_and_holds_no_other_claim(name):
    page = PAGES[name]
    statements = [each for cell in page.cells for each in cell.tree.body]
    modules = [bound(s) for s in statements if isinstance(s, ast.Import)]
    for claim, checks in cards(name):
        code, elsewhere = code_of(page, checks)
        known = {*dir(builtins), *elsewhere}.union(*modules)
        for statement in ast.parse(code).body:
            known |= bound(statement)
            read = reads(statement)
            assert read.at_once | read.later <= known, claim
        assert len(find_assertions(ast.parse(code))) == len(checks), claim

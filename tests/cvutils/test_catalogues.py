"""The catalogues are complete and agree with the source: `make messages`."""

import ast
import gettext
import re
import shutil
from pathlib import Path
from string import Formatter

import pytest
from babel.messages import pofile

from cvbook.translation.package import (
    catalogue_name,
    translate_source,
)
from cvutils.language import SOURCE, list_languages
from scripts import messages
from tests.cvutils.english import CYRILLIC

ROOT = Path(__file__).parents[2]
MODULES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted((ROOT / "cvutils").rglob("*.py"))
}
TRANSLATORS = {"_", "ngettext", "pgettext"}


@pytest.fixture(params=[c for c in list_languages() if c != SOURCE])
def code(request):
    return request.param


def finished_entries(path):
    with path.open("rb") as file:
        catalogue = pofile.read_po(file, abort_invalid=True)
    entries = [entry for entry in catalogue if entry.id]
    assert list(catalogue.obsolete) == []
    assert [e.id for e in entries if e.fuzzy or not all(forms(e.string))] == []
    return entries


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return {
        part[1:] for part in Formatter().parse(text) if part[1] is not None
    }


def numbers(text):
    words = " ".join(part[0] for part in Formatter().parse(text))
    return sorted(re.findall(r"\d+(?:\.\d+)*", words))


def translations(node):
    return [
        call
        for call in ast.walk(node)
        if isinstance(call, ast.Call) and ast.unparse(call.func) in TRANSLATORS
    ]


def without_docstrings(text):
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.dump(tree)


def test_the_messages_are_up_to_date_and_compiled(code):
    path = messages.catalogue_path(ROOT, code)
    catalogue = messages.updated_catalogue(ROOT, code)
    assert path.read_text("utf-8") == messages.as_po(catalogue).decode()
    compiled = path.with_suffix(".mo").read_bytes()
    assert compiled == messages.as_mo(catalogue)
    assert b"Date:" not in compiled


def test_every_message_has_the_same_fields_and_numbers_translated(code):
    for entry in finished_entries(messages.catalogue_path(ROOT, code)):
        source, *others = forms(entry.id) + forms(entry.string)
        assert all(name.isidentifier() for name, *_ in fields(source)), source
        for other in others:
            assert fields(other) == fields(source), other
            assert numbers(other) == numbers(source), other


def test_every_docstring_and_comment_is_translated(code):
    entries = finished_entries(ROOT / catalogue_name("cvutils", code))
    wanted = {text for text, _ in messages.source_phrases(ROOT)}
    assert {entry.id for entry in entries} == wanted


def test_a_translated_module_has_the_same_code_and_fits_the_page(code):
    for name, text in MODULES.items():
        shown = translate_source(text, ROOT, "cvutils", code)
        assert shown != text, name
        assert without_docstrings(shown) == without_docstrings(text), name
        assert [row for row in shown.split("\n") if len(row) > 79] == []


def test_the_source_is_english():
    assert [name for name in MODULES if CYRILLIC.search(MODULES[name])] == []


def test_a_message_is_given_exactly_its_fields():
    for name, text in MODULES.items():
        for node in ast.walk(ast.parse(text)):
            match node:
                case ast.Call(
                    func=ast.Attribute(
                        ast.Call(args=[ast.Constant(message), *_]), "format"
                    )
                ):
                    given = {keyword.arg for keyword in node.keywords}
                    assert given == {f[0] for f in fields(message)}, name


def test_nothing_is_translated_at_import_or_inside_an_f_string():
    """Before Python 3.12, Babel would miss a message in an f-string."""
    for name, text in MODULES.items():
        tree = ast.parse(text)
        late = set()
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef):
                late.update(*map(translations, node.body))
            if isinstance(node, ast.JoinedStr):
                assert translations(node) == [], name
        assert late == set(translations(tree)), name


def test_no_variable_hides_the_translating_function():
    for name, text in MODULES.items():
        tree = ast.parse(text)
        names = [n for n in ast.walk(tree) if isinstance(n, ast.Name)]
        uses = {type(node.ctx) for node in names if node.id == "_"}
        assert uses != {ast.Load, ast.Store}, name


@pytest.fixture
def small(tmp_path):
    """A package of one module, with the real module's message."""
    (tmp_path / "cvutils").mkdir()
    shutil.copy(ROOT / "cvutils/tables.py", tmp_path / "cvutils")
    return tmp_path


def test_a_new_language_is_started_and_then_compiled(small):
    messages.main(["pl"], small)
    assert (small / catalogue_name("cvutils", "pl")).exists()
    path = messages.catalogue_path(small, "pl")
    head, _, _ = path.read_text("utf-8").rpartition('msgstr ""')
    path.write_text(head + 'msgstr "Za mało."\n', "utf-8")
    messages.main([], small)
    polish = gettext.translation("cvutils", small / "cvutils/locale", ["pl"])
    (entry,) = finished_entries(path)
    assert polish.gettext(entry.id) == "Za mało."


@pytest.mark.parametrize("wrong", ["en", "polish", "../pl"])
def test_a_wrong_code_starts_nothing(small, wrong):
    with pytest.raises(SystemExit, match=wrong):
        messages.main([wrong], small)
    assert not (small / "cvutils/locale").exists()

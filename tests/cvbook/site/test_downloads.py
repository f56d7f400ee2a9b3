"""A saved file's name tells its edition."""

from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup

from cvbook.outputs.site.navigation import saved_name
from tests.conftest import EN
from tests.cvbook.markup.rendering import rendered


def named(address, folder="en"):
    edition = SimpleNamespace(folder=folder, language=EN)
    return saved_name(SimpleNamespace(edition=edition, others=[]), address)


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("a.zip", "a-en.zip"),
        ("notebooks/a b.ipynb", "a b-en.ipynb"),
        ("a-1-py3-none-any.whl", ""),
    ],
)
def test_a_file_of_an_edition_gets_its_code(address, expected):
    assert named(address) == expected
    assert named(address, folder="") == ""  # a book in one language


def test_the_authors_own_files_keep_their_names(tiny, monkeypatch):
    """A student's code may open one by its name."""
    target = "cvbook.outputs.site.navigation.saved_name"
    monkeypatch.setattr(target, lambda _, address: named(address))
    tiny.write("chapters/data.zip", "")
    tiny.page("Ось {download}`дані <data.zip>`.", header="")
    html = (rendered(tiny, "html") / "chapters/one.html").read_bytes()
    links = BeautifulSoup(html, "html.parser").select("a[download]")
    names = {link["download"] for link in links}
    assert names >= {"", "book-en.pdf", "notebooks-en.zip"}
    assert "data-en.zip" not in names

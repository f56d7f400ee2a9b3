"""The wheel of the book's package, and `{install}`, which offers it."""

import json
import os
import tomllib
import zipfile
from email import message_from_bytes

import pytest
from bs4 import BeautifulSoup
from packaging.requirements import Requirement

from cvbook.book import Book
from cvbook.edition import Edition
from cvbook.outputs import wheel
from cvbook.problems import BookError
from tests.conftest import TinyBook
from tests.cvbook.markup.rendering import rendered
from tests.cvbook.pdf.reading import Pdf

FILE = "my_kit-1.2-py3-none-any.whl"
ADDRESS = "https://some-university.example.org/courses/machine-learning/book"
INSTALL = "```{install}\n```"


def offer(tiny, **project):
    tiny.write("kit/__init__.py", "size = 1\n")
    tiny.config["sphinx"]["config"] |= {
        "cvbook_package": "kit",
        "cvbook_wheel": {"name": "my-kit", "version": "1.2"} | project,
    }
    tiny.save_settings()
    return tiny


def written(root, site):
    book = Book.at(root)
    wheel.write_wheels(book, Edition.chosen(book), site)
    return sorted(site.rglob("*.whl"))


@pytest.fixture
def kit(tmp_path):
    return offer(TinyBook(tmp_path / "book"))


@pytest.fixture(scope="module")
def real(root, tmp_path_factory):
    ukrainian, english = written(root, tmp_path_factory.mktemp("site"))
    assert english.parent == ukrainian.parent / "en"
    assert english.read_bytes() == ukrainian.read_bytes()
    with zipfile.ZipFile(english) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_ours_has_cvutils_whole_and_nothing_else(real, root):
    sources = {
        path.relative_to(root).as_posix(): path.read_bytes()
        for suffix in ("py", "csv", "gz", "po", "mo")
        for path in root.glob(f"cvutils/**/*.{suffix}")
    }
    assert {n: c for n, c in real.items() if ".dist-info/" not in n} == sources


def test_ours_has_its_own_name_and_asks_only_for_the_stack(real, root):
    full = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))
    [metadata] = [
        message_from_bytes(content)
        for name, content in real.items()
        if name.endswith("/METADATA")
    ]
    # Under either name pip would take it for the other, and replace that.
    assert metadata["Name"] not in ("cvutils", full["project"]["name"])
    assert metadata["Version"] == full["project"]["version"]
    needs = list(map(Requirement, metadata.get_all("Requires-Dist")))
    stack = ["matplotlib", "numpy", "pandas", "scikit-learn", "scipy"]
    assert [each.name for each in needs] == stack
    assert {s.operator for each in needs for s in each.specifier} == {">="}
    assert "1.6.0" in needs[stack.index("scikit-learn")].specifier


def test_only_the_files_contents_decide_its_bytes(kit, monkeypatch):
    monkeypatch.setattr(wheel, "_build", wheel._build.__wrapped__)
    [path] = written(kit.root, kit.site)
    assert path.name == FILE
    first = path.read_bytes()
    os.utime(kit.root / "kit/__init__.py", (10**9, 10**9))
    (kit.root / "kit/__init__.py").chmod(0o755)
    for litter in (".DS_Store", "__init__.py~", "__pycache__/old.pyc"):
        kit.write(f"kit/{litter}", "")
    kit.write(".gitignore", "*")  # as in an environment that uv has made
    assert written(kit.root, kit.site)[0].read_bytes() == first
    kit.write("kit/__init__.py", "size = 2\n")
    with zipfile.ZipFile(*written(kit.root, kit.site)) as archive:
        assert archive.read("kit/__init__.py") == b"size = 2\n"


def test_a_later_build_does_not_make_it_again(kit, tmp_path, monkeypatch):
    written(kit.root, kit.site)
    monkeypatch.delattr("hatchling.builders.wheel.WheelBuilder")
    kit.write("index.md", "# Інша книжка\n")
    assert written(kit.root, tmp_path / "later")


@pytest.mark.parametrize(
    ("project", "words"),
    [
        ({"name": None}, "project.name"),
        ({"name": "my kit"}, "project.name"),
        ({"version": 1.2}, "project.version.*string"),
        ({"version": "new"}, "Invalid version"),
        ({"dependencies": ["numpy 2"]}, "project.dependencies"),
        ({"readme": "README.md"}, "README.md"),
    ],
)
def test_a_wrong_setting_is_named(kit, project, words):
    with pytest.raises(
        BookError, match=rf"_config.yml:\d+: .*cvbook_wheel: .*{words}"
    ):
        written(offer(kit, **project).root, kit.site)


def test_it_needs_a_package_but_a_package_needs_none(kit):
    settings = kit.config["sphinx"]["config"]
    settings["cvbook_package"] = None
    kit.save_settings()
    with pytest.raises(BookError, match="needs a cvbook_package"):
        written(kit.root, kit.site)
    settings |= {"cvbook_package": "kit", "cvbook_wheel": None}
    kit.save_settings()
    assert written(kit.root, kit.site) == []


def test_the_directive_needs_a_wheel(tiny):
    tiny.page(INSTALL)
    with pytest.raises(BookError, match="one.md:9.*needs cvbook_wheel"):
        rendered(tiny, "notebooks")


@pytest.mark.parametrize("address", [None, ADDRESS])
def test_every_output_shows_a_command_that_works_there(tiny, address):
    tiny.config["html"]["baseurl"] = address
    offer(tiny).page(f"{INSTALL}\n\n{tiny.cell('pass')}")
    site = rendered(tiny, "html", "typst", "notebooks")
    link = f"{address or '..'}/{FILE}"
    by_name = f"pip install {FILE}"
    command = f'pip install "{link}"' if address else by_name

    html = (site / "chapters/one.html").read_bytes()
    page = BeautifulSoup(html, "html.parser")
    assert page.select_one(".install-wheel pre").text.strip() == command
    assert page.select_one(".install-wheel a")["href"] == link
    assert page.select(f".menu a[download][href='../{FILE}']")

    cells = json.loads((site / "notebooks/one.ipynb").read_bytes())["cells"]
    prose = "".join(cells[1]["source"])
    assert prose.count("pip install") == 1 and f"\n{command}\n" in prose
    assert (f"]({link})" in prose) == bool(address)

    printed = Pdf(site / "book.pdf").root.text()
    assert by_name in printed and "Спершу завантажте" in printed
    assert (link in printed.replace(" ", "")) == bool(address)

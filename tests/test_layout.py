"""Rules about the code as a whole."""

import ast
import re
import sys
import tomllib
from graphlib import CycleError, TopologicalSorter
from importlib.metadata import packages_distributions

import pytest
from markdown_it import MarkdownIt
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

OURS = {"cvbook", "cvutils", "benchmarks", "scripts", "tests"}
# A stored book imports a package of its own, and is data and not our code.
STORED_BOOK = "tests/compatibility/book"


def imports(code):
    """Full names: `from a import b` may bring the module `a.b`."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def uses_model_selection(code):
    # After a bare `import sklearn`, an attribute loads the module too.
    attributes = [
        node.attr
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.Attribute)
    ]
    names = [*imports(code), *attributes]
    return any("model_selection" in name.split(".") for name in names)


def cells(page):
    for token in MarkdownIt().parse(page):
        if token.type == "fence" and token.info.startswith("{code-cell}"):
            options = r"\A(---\n.*?\n---\n|(:[^\n]*\n)+)"
            yield re.sub(options, "", token.content, flags=re.DOTALL)


def code_in(folder):
    for path in folder.rglob("*"):
        if path.suffix == ".py" and STORED_BOOK not in path.as_posix():
            yield path.read_text(encoding="utf-8")
        elif path.suffix == ".md" and folder.name == "chapters":
            yield from cells(path.read_text(encoding="utf-8"))


def packages_imported_by(folder):
    names = {name for code in code_in(folder) for name in imports(code)}
    return {name.split(".")[0] for name in names}


def undeclared(packages, requirements, providers):
    declared = {canonicalize_name(Requirement(r).name) for r in requirements}
    return {
        package
        for package in packages - sys.stdlib_module_names - OURS
        if declared.isdisjoint(
            map(canonicalize_name, providers.get(package, []))
        )
    }


@pytest.fixture(scope="module")
def providers():
    """The installed distributions behind each importable name."""
    return packages_distributions()


@pytest.mark.parametrize(
    "folder", ["cvbook", "cvutils", "chapters", "benchmarks", "tests"]
)
def test_every_imported_library_is_declared(root, providers, folder):
    settings = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))
    requirements = settings["project"]["dependencies"]
    if folder in ("benchmarks", "tests"):
        requirements += settings["dependency-groups"]["dev"]
    packages = packages_imported_by(root / folder)
    assert packages
    assert undeclared(packages, requirements, providers) == set()


def test_a_library_that_only_comes_with_another_is_noticed(tiny, providers):
    tiny.page(
        tiny.cell("import os, sklearn.base")
        + tiny.cell("from scipy import stats", ":tags: [remove-cell]")
        + tiny.cell("import joblib", "---\ntags: [hide-input]\n---")
    )
    packages = packages_imported_by(tiny.root / "chapters")
    missing = undeclared(packages, ["Scikit_Learn>=1"], providers)
    assert missing == {"scipy", "joblib"}


def test_the_changelog_starts_with_this_version(root):
    settings = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))
    log = (root / "CHANGELOG.md").read_text(encoding="utf-8")
    assert (
        re.findall(r"^## (.*)", log, re.M)[0] == settings["project"]["version"]
    )


def test_cvutils_needs_only_the_scientific_stack(root):
    others = packages_imported_by(root / "cvutils") - sys.stdlib_module_names
    stack = {"numpy", "scipy", "sklearn", "joblib", "matplotlib", "cycler"}
    assert others <= stack | {"cvutils", "pandas"}


def test_cvutils_imports_nothing_private(root):
    names = {n for code in code_in(root / "cvutils") for n in imports(code)}
    assert [name for name in names if re.search(r"\._\w", name)] == []


def test_cvbook_knows_nothing_of_cross_validation(root):
    assert not packages_imported_by(root / "cvbook") & {"cvutils", "sklearn"}


@pytest.mark.parametrize("module", ["splitters", "evaluation", "nested"])
def test_taught_functions_do_not_call_what_they_are_checked_against(
    root, module
):
    code = (root / "cvutils" / f"{module}.py").read_text(encoding="utf-8")
    assert not uses_model_selection(code)


@pytest.mark.parametrize(
    "code",
    [
        "import sklearn.model_selection as selection",
        "from sklearn import base, model_selection",
        "from sklearn.model_selection import KFold",
        "from sklearn.model_selection._split import KFold",
        "import sklearn as sk; sk.model_selection.KFold()",
    ],
)
def test_every_way_to_model_selection_is_noticed(code):
    assert uses_model_selection(code)


def test_no_file_is_opened_as_text_without_an_encoding(root):
    """Ruff sees only the calls whose receiver it can tell is a Path."""
    paths = [*(root / "cvbook").rglob("*.py"), *root.glob("cvutils/**/*.py")]
    calls = [
        f"{path.relative_to(root)}: {ast.unparse(node)}"
        for path in paths
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "attr", "") in {"read_text", "write_text"}
        and "encoding" not in [keyword.arg for keyword in node.keywords]
        # importlib.metadata's method of the same name always reads UTF-8
        and ast.unparse(node.func) != "package.read_text"
    ]
    assert calls == []


def cvbook_files(root, but):
    folder = root / "cvbook"
    return [
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not {but, "__pycache__"} & {*path.relative_to(folder).parts}
    ]


def test_ukrainian_stands_only_in_its_own_folder(root):
    worded = [
        path.name
        for path in cvbook_files(root, but="languages")
        if re.search("[а-яіїєґ]", path.read_text(encoding="utf-8"), re.I)
    ]
    assert worded == []


def test_internals_are_used_only_in_sphinxext(root):
    internal = re.compile(
        r"(from|import) (myst_nb|myst_parser|jupyter_book)\b|vars\(app"
        r"|nb_element|cell_index|cell_metadata|hide_mode|\"tag_"
        r"|\.(domaindata|domains|tocs|toc_fignumbers)\b|\b(app|env)\._"
    )
    users = [
        path.name
        for path in cvbook_files(root, but="sphinxext")
        if internal.search(path.read_text(encoding="utf-8"))
    ]
    assert users == ["myst.py"]  # the parser, in source/


def import_graph(folder, depth=None):
    """Late imports too. A module stands for its parent at that `depth`."""
    paths = {
        path.relative_to(folder.parent).with_suffix("").parts: path
        for path in folder.rglob("*.py")
    }
    modules = {p[:-1] if p[-1] == "__init__" else p: paths[p] for p in paths}
    graph = {name[:depth]: set() for name in modules}
    for name, path in modules.items():
        for dotted in imports(path.read_text(encoding="utf-8")):
            parts = tuple(dotted.split("."))
            used = parts if parts in modules else parts[:-1]
            if used in modules and used[:depth] != name[:depth]:
                graph[name[:depth]].add(used[:depth])
    return graph


@pytest.mark.parametrize("depth", [2, None], ids=["packages", "modules"])
def test_no_import_goes_in_a_circle(root, depth):
    graph = import_graph(root / "cvbook", depth)
    assert len(list(TopologicalSorter(graph).static_order())) > 10


def test_a_circle_of_packages_is_noticed(tmp_path):
    for name, code in {
        "a/one.py": "def late():\n    from kit.b import two",
        "a/two.py": "x = 1",
        "b/two.py": "from kit.a.two import x",
    }.items():
        (path := tmp_path / "kit" / name).parent.mkdir(
            parents=True, exist_ok=True
        )
        path.write_text(code, encoding="utf-8")
    TopologicalSorter(import_graph(tmp_path / "kit")).prepare()
    with pytest.raises(CycleError):
        TopologicalSorter(import_graph(tmp_path / "kit", 2)).prepare()


def test_a_kernel_loads_no_more_of_the_build_than_its_own_package(root):
    graph = import_graph(root / "cvbook")
    own = {name for name in graph if name[1:2] in [("kernel",), ("cells",)]}
    used = {each for name in own for each in graph[name]}
    assert used - own == {("cvbook", "source", "assertions")}
    assert graph["cvbook", "source", "assertions"] == set()

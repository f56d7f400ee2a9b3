"""The book's files that a page reads, and the cell that brings them along."""

import base64
import posixpath
import zlib
from collections.abc import Callable
from functools import cache
from itertools import accumulate, product
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from cvbook.files import read_text
from cvbook.problems import Place, Problem, notice
from cvbook.result import Result
from cvbook.source.names import imports
from cvbook.source.pages import Page, Role

MOST_BYTES = 5_000_000  # of one notebook's files
MODULE_ENDS = (".py", "/__init__.py")
# It runs after the package's cell, if there is one. No file is overwritten.
UNPACK = """

def _unpack_data(start):
    import base64, os, sys, zlib
    from pathlib import Path

    root = Path(start, {folder!r})
    for name, packed in _data.items():
        is_packaged = name.startswith({package!r} + "/")
        path = Path(_package_folder.name if is_packaged else root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.write_bytes(zlib.decompress(base64.b64decode(packed)))
    if root.exists():
        (root / {inner!r}).mkdir(parents=True, exist_ok=True)
        os.chdir(root / {inner!r})
        sys.path += [os.getcwd(), str(root)]


_unpack_data(globals().setdefault("_start", __import__("os").getcwd()))"""


class Data(NamedTuple):
    brought: list[str]
    left: list[str]  # past the limit


def find_data(result: Result, page: Page) -> Data:
    root, package = result.book.root, result.edition.package
    kept, dropped, wanted = set[str](), set[str](), list[str]()
    for cell in page.cells:
        if cell.role is Role.GLUE:  # as a held solution's cells are
            dropped.update(map(posixpath.normpath, cell.reads))
        else:
            kept.update(map(posixpath.normpath, cell.reads))
            wanted += imports(cell.source)
    # A module is read once, perhaps in a cell that the notebook lacks.
    own = {name for name in kept | dropped if _is_data(name, package)}
    folder = posixpath.dirname(page.name)
    names = kept | module_files(root, wanted, lambda path: path in own, folder)
    sizes = {
        name: (root / name).stat().st_size
        for name in sorted(names)
        if _is_data(name, package) and (root / name).is_file()
    }
    data, total = Data([], []), 0
    for name in sorted(sizes, key=sizes.__getitem__):
        total += sizes[name]
        (data.brought if total <= MOST_BYTES else data.left).append(name)
    return data


def module_files(
    root: Path, names: list[str], is_own: Callable[[str], bool], near: str = ""
) -> set[str]:
    """What importing `names` can execute, from `root` or the folder `near`."""
    wanted, found = list(names), set[str]()
    for name in wanted:  # it grows
        stems = accumulate(name.split("."), posixpath.join)
        for stem, start, end in product(stems, ("", near), MODULE_ENDS):
            path = posixpath.join(start, stem + end)
            if path not in found and is_own(path):
                found.add(path)
                parent = posixpath.dirname(stem + end).replace("/", ".")
                wanted += _imports(read_text(root / path, path), parent)
    return found


@cache
def _imports(code: str, package: str) -> list[str]:
    return list(imports(code, package))


def _is_data(name: str, package: str) -> bool:
    top = name.split("/")[0]
    is_carried = top == package and name.endswith((".py", ".mo"))
    return not is_carried and top not in ("", "..")


def data_notices(result: Result) -> list[Problem]:
    return [
        notice(
            Place(page.name),
            f"its notebook goes without {name}, because a "
            f"notebook brings at most {MOST_BYTES // 10**6} MB of files. Hand "
            "that file out with it, or read a smaller one.",
        )
        for page in result.pages.values()
        for name in find_data(result, page).left
    ]


def folder_name(docname: str) -> str:
    return f"{PurePosixPath(docname).name}_files"


def data_code(root: Path, names: list[str], docname: str, package: str) -> str:
    """The files keep their places, so the page's relative paths hold."""
    files = "".join(
        f"_data[{name!r}] = '''\n{packed(root / name)}'''\n" for name in names
    )
    folder, inner = folder_name(docname), posixpath.dirname(docname)
    unpack = UNPACK.format(folder=folder, package=package, inner=inner)
    return "_data = {}\n" + files + unpack


def packed(path: Path) -> str:
    return base64.encodebytes(zlib.compress(path.read_bytes())).decode()

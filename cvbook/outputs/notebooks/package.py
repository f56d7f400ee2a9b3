"""The first cell of a notebook, which carries the book's own package."""

import ast
import base64
import textwrap
import zlib
from collections.abc import Iterable
from pathlib import Path
from string import Template

from cvbook.files import read_text
from cvbook.languages import Language
from cvbook.problems import BookError, Place
from cvbook.source.names import bound, imports
from cvbook.translation.package import translate_source

TEMPLATE = Path(__file__).with_name("first_cell.py.template")


class Package:
    def __init__(self, root: Path, name: str, language: Language) -> None:
        if not (root / name / "__init__.py").is_file():
            raise BookError(
                f"cvbook_package is {name}, but the book has no "
                f"{name}/__init__.py.",
                Place("_config.yml"),
            )
        self.root = root
        self.name = name
        self.language = language
        self.catalogues = sorted((root / name / "locale").rglob("*.mo"))
        self._modules: dict[str, tuple[str, list[str]]] = {}

    def first_cell(self, cells: Iterable[str]) -> str:
        has_fixes = self._defines(f"{self.name}/fixes.py", "apply")
        own = f"{self.name}.fixes" if has_fixes else self.name
        wanted = [name for cell in cells for name in imports(cell)]
        files = "".join(
            f'_files["{path}"] = {_as_literal(self._read(path)[0])}\n\n'
            for path in sorted(self._needed([own, *wanted]))
        )
        words, calls = self.language.words, ""
        if self.catalogues:
            files += f"{_comment(words.about_catalogues)}\n"
            files += "".join(map(self._packed, self.catalogues))
            call = f'{self.name}.set_language("{self.language.code}")'
            calls += f"\nimport {self.name}\n\n{call}\n"
        if has_fixes:
            calls += "_apply_fixes()"  # last, to speak in that language
        template = Template(TEMPLATE.read_text(encoding="utf-8"))
        return template.substitute(
            package=self.name,
            files=files,
            calls=calls,
            title=words.package_cell.format(self.name),
            about=_comment(words.about_package_cell.format(self.name)),
            about_namesake=_comment(words.about_namesake, "    "),
            about_claims=_comment(words.about_claims, "    "),
            claim_differs=repr(words.claim_differs),
            claims_title=repr(f"# @title {words.claims_cell}\n"),
        ).rstrip()

    def _defines(self, path: str, name: str) -> bool:
        if not (self.root / path).is_file():
            return False
        return name in bound(ast.parse(self._read(path)[0]))

    def _packed(self, path: Path) -> str:
        """Every language's: a task takes its answer in any of them."""
        name = path.relative_to(self.root).as_posix()
        packed = base64.encodebytes(zlib.compress(path.read_bytes())).decode()
        return f'_files["{name}"] = {_as_literal(packed)}\n\n'

    def _needed(self, names: list[str]) -> set[str]:
        """The package's files that importing `names` can execute."""
        found: set[str] = set()
        while names:
            name = names.pop()
            if name.split(".")[0] != self.name:
                continue
            names.append(name.rpartition(".")[0])
            stem = name.replace(".", "/")
            for path in {f"{stem}.py", f"{stem}/__init__.py"} - found:
                if (self.root / path).is_file():
                    found.add(path)
                    names += self._read(path)[1]
        return found

    def _read(self, path: str) -> tuple[str, list[str]]:
        """A file's text, and what it imports."""
        if path not in self._modules:
            text = translate_source(
                read_text(self.root / path, path),
                self.root,
                self.name,
                self.language.code,
            )
            package = path.rpartition("/")[0].replace("/", ".")
            self._modules[path] = text, [*imports(text, package)]
        return self._modules[path]


def _comment(text: str, indent: str = "") -> str:
    return textwrap.indent(
        textwrap.fill(text, 77 - len(indent)), f"{indent}# "
    )


def _as_literal(text: str) -> str:
    """A string literal in which the code reads as it does in its file."""
    lines = text.removesuffix("\n") + "\n"
    escaped = lines.replace("\\", "\\\\").replace("'''", r"\'\'\'")
    return f"'''\\\n{escaped}'''"

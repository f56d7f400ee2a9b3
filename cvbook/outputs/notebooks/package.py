"""The first cell of a notebook, which carries the book's own package."""

import ast
import textwrap
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from string import Template

from cvbook.files import read_text
from cvbook.languages import Language
from cvbook.outputs.notebooks.data import module_files, packed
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
        # Every notebook asks for the same.
        self.holds, self.read = cache(self._holds), cache(self._read)

    def first_cell(self, cells: Iterable[str]) -> str:
        path = f"{self.name}/fixes.py"
        fixes = self.read(path) if self.holds(path) else ""
        has_fixes = "apply" in bound(ast.parse(fixes))
        wanted = [name for cell in cells for name in imports(cell)]
        wanted.append(f"{self.name}.fixes" if has_fixes else self.name)
        files = "".join(
            f'_files["{path}"] = {_as_literal(self.read(path))}\n\n'
            for path in sorted(module_files(self.root, wanted, self.holds))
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

    def _holds(self, path: str) -> bool:
        is_ours = path.split("/")[0].removesuffix(".py") == self.name
        return is_ours and (self.root / path).is_file()

    def _packed(self, path: Path) -> str:
        """Every language's: a task takes its answer in any of them."""
        name = path.relative_to(self.root).as_posix()
        return f'_files["{name}"] = {_as_literal(packed(path))}\n\n'

    def _read(self, path: str) -> str:
        text = read_text(self.root / path, path)
        return translate_source(text, self.root, self.name, self.language.code)


def _comment(text: str, indent: str = "") -> str:
    return textwrap.indent(
        textwrap.fill(text, 77 - len(indent)), f"{indent}# "
    )


def _as_literal(text: str) -> str:
    """A string literal in which the code reads as it does in its file."""
    lines = text.removesuffix("\n") + "\n"
    escaped = lines.replace("\\", "\\\\").replace("'''", r"\'\'\'")
    return f"'''\\\n{escaped}'''"

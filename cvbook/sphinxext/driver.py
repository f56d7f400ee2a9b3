"""Runs one of Sphinx's builders over a result. Any warning is a problem.

What was read is kept beside `out`, so the first builder reads for them all.
"""

import os
import re
import sys
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import docutils_namespace, patch_docutils

from cvbook.files import without_colours
from cvbook.problems import NOWHERE, BookError, Place, Problem, Problems
from cvbook.result import Result
from cvbook.sphinxext.internals import result_of
from cvbook.sphinxext.settings import sphinx_settings

NAME = "cvbook.sphinxext.extension"
WARNING = re.compile(
    r"(?:(?P<file>[^\n]*?)(?::(?P<row>\d*))?: )?(?:WARNING|ERROR|CRITICAL): "
)
MISSING = re.compile(r"glue|undefined label|not in glossary|crossref")


class BookSphinx(Sphinx):
    def __init__(self, result: Result, **options: Any) -> None:
        self.cvbook_result = result  # extensions need it while they load
        super().__init__(result.book.root, None, status=None, **options)


def run_builder(
    result: Result,
    out: Path,
    builder: str,
    extensions: list[str],
    to_read: Collection[str],
    to_write: Collection[str] = (),
) -> list[Problem]:
    """It also reads any page that is new. By default it writes them all."""

    def choose(_: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
        """Sphinx would go by the times of the files."""
        docnames[:] = sorted(env.found_docs - (env.all_docs.keys() - to_read))

    warnings = Warnings(result)
    doctrees = f"doctrees-{builder}" if reads_apart(result) else "doctrees"
    try:
        with patch_docutils(None), docutils_namespace():
            app = BookSphinx(
                result,
                outdir=out,
                doctreedir=out.parent / doctrees,
                buildername=builder,
                confoverrides=sphinx_settings(result)
                | {"extensions": [NAME, *extensions]},
                warning=warnings,
            )
            app.connect("env-before-read-docs", choose, priority=100)
            app.connect("env-updated", _note_included)
            paths = [str(app.env.doc2path(name)) for name in to_write]
            app.build(force_all=not paths, filenames=paths)
    except Exception as error:
        if os.environ.get("CVBOOK_TRACEBACK"):
            raise
        warnings.problems += _describe(error, builder)
    return [each for each in warnings.problems if not _follows(each, result)]


def reads_apart(result: Result) -> bool:
    """An author's extension may ask for the builder while a page is read."""
    return bool(result.book.config().extensions())


def _note_included(app: Sphinx, env: BuildEnvironment) -> None:
    names = (name for own in env.dependencies.values() for name in own)
    paths = (os.path.normpath(app.srcdir / name) for name in names)
    result_of(app).included.update(map(Path, paths))


def take_over(app: Sphinx, result: Result, extensions: list[str]) -> None:
    """Has a Sphinx that Jupyter Book started read the result."""

    def refuse_warnings(app: Sphinx, error: Exception | None) -> None:
        if app._warncount and not error:  # Sphinx has no public count
            sys.exit("\nA warning fails the build: see above.")

    vars(app)["cvbook_result"] = result
    for name in (NAME, *extensions):
        app.setup_extension(name)
    # Sphinx does not repeat a warning for a page that it has already read.
    app.connect("env-get-outdated", lambda *_: list(result.pages))
    app.connect("build-finished", refuse_warnings)


@dataclass
class Warnings:
    """The stream to which Sphinx writes them, one at a time."""

    result: Result
    problems: Problems = field(default_factory=Problems)

    def write(self, message: str) -> None:
        root = f"{self.result.book.root}{os.sep}"
        text = without_colours(message).replace(root, "").strip()
        place = NOWHERE
        if head := WARNING.match(text):
            place = self._place(head["file"] or "", int(head["row"] or 0))
            text = text[head.end() :]
        self.problems.append(Problem(place, text))

    def _place(self, file: str, row: int) -> Place:
        page = self.result.pages.get(file.rpartition(".")[0])
        if page and page.name == file:
            return page.place_of(row)
        return Place(file, row)


def _describe(error: Exception, builder: str) -> list[Problem]:
    cause = getattr(error, "orig_exc", None) or error
    if isinstance(cause, BookError):
        return cause.problems
    text = (
        f"The {builder} builder stopped: {type(cause).__name__}: "
        f"{getattr(cause, 'message', None) or cause}\n"
        "Set CVBOOK_TRACEBACK=1 to see where."
    )
    return [Problem(NOWHERE, text)]


def _follows(problem: Problem, result: Result) -> bool:
    """Whether it misses something that a failed page would have made."""
    if not MISSING.search(text := problem.text):
        return False
    for page in (page for page in result.pages.values() if page.has_failed):
        is_its = problem.place.file.rpartition(".")[0].endswith(page.docname)
        if not page.cells:  # unreadable: there is no telling what it holds
            return True
        if "glue" in text and (is_its or page.docname in text):
            return True
        if any(f"'{c.label.lower()}'" in text for c in page.cells if c.label):
            return True
    return False

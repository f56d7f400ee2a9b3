"""Runs Sphinx's builders over a checked result. Any warning is an error."""

import io
import os
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from cvbook.errors import BookError
from cvbook.files import without_colours
from cvbook.result import Result
from cvbook.sphinxext.settings import sphinx_settings


class BookSphinx(Sphinx):
    def __init__(self, result: Result, **options: Any) -> None:
        self.cvbook_result = result  # extensions need it while they load
        super().__init__(result.book.root, None, status=None, **options)


def render(
    result: Result, workshop: Path, builder: str, due: list[str]
) -> None:
    """Reads the pages that are `due` or new to the workshop; writes all."""
    warnings = io.StringIO()
    try:
        with patch_docutils(None), docutils_namespace():
            app = BookSphinx(
                result,
                outdir=workshop / builder,
                doctreedir=workshop / "doctrees",
                buildername=builder,
                confoverrides=sphinx_settings(result),
                warning=warnings,
            )
            app.connect("env-get-outdated", lambda *_: due)
            app.build(force_all=True)
    except Exception as error:
        if os.environ.get("CVBOOK_TRACEBACK"):
            raise
        warnings.write(_describe(error, builder))
    if problems := without_colours(warnings.getvalue()).strip():
        raise BookError(problems.replace(f"{result.book.root}{os.sep}", ""))


def _describe(error: Exception, builder: str) -> str:
    cause = getattr(error, "orig_exc", None) or error
    if isinstance(cause, BookError):
        return str(cause)
    return (
        f"The {builder} builder stopped: {type(cause).__name__}: "
        f"{getattr(cause, 'message', None) or cause}\n"
        "Set CVBOOK_TRACEBACK=1 to see where."
    )

"""Brings `jupyter-book build` through the pipeline of `cvbook build`.

`_config.yml` names this module among Sphinx's extensions.
"""

import subprocess
import sys
from pathlib import Path

import click
from sphinx.application import Sphinx

from cvbook import pipeline
from cvbook.book import Book
from cvbook.edition import Edition
from cvbook.outputs.writing import EXTENSIONS
from cvbook.problems import BookError
from cvbook.sphinxext.driver import take_over


def setup(app: Sphinx) -> None:
    # The builder does not exist yet, so only the command line names it.
    command = click.get_current_context(silent=True)
    given = command.params if command else {}
    files = {
        key: Path(given[key]) for key in ("config", "toc") if given.get(key)
    }
    if given.get("builder", Path(app.outdir).name) in ("html", "pdfhtml"):
        # One Sphinx cannot run inside another, which is left nothing to do.
        options = {"book": app.srcdir, "out": app.outdir} | files
        flags = [f"--{key}={path}" for key, path in options.items()]
        program = [sys.executable, "-P", "-m", "cvbook"]
        sys.exit(subprocess.call([*program, "build", *flags]))
    try:
        book = Book.at(Path(app.srcdir), **files)
        with book.locked(print):
            [result] = pipeline.check(book, [Edition.of(book)], print)
    except BookError as error:  # Jupyter Book would answer with a traceback
        sys.exit(f"\n{error}\n\nThe build failed.")
    take_over(app, result, EXTENSIONS)

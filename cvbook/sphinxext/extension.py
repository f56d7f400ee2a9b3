"""Has Sphinx read a checked result, and loads the markup."""

import glob
from pkgutil import iter_modules

from sphinx.application import Sphinx
from sphinx.config import Config

from cvbook.config import HONOURED, SPHINX
from cvbook.run.outputs import MIME_ORDER
from cvbook.source.myst import SYNTAX
from cvbook.sphinxext import markup, myst
from cvbook.sphinxext.internals import QuickDomain, expand_contents, result_of
from cvbook.sphinxext.settings import load_extensions

EXTENSIONS = [
    "myst_nb",
    "jupyter_book",
    "sphinx_external_toc",
    "sphinxcontrib.bibtex",
    *(m.name for m in iter_modules(markup.__path__, f"{markup.__name__}.")),
    "cvbook.sphinxext.html_builder",
]


def setup(app: Sphinx) -> None:
    app.require_sphinx((7, 4))
    keys = (key.removeprefix(SPHINX) for key in HONOURED)
    ours = [key for key in keys if key.startswith("cvbook_")]
    # Jupyter Book sets the last for an extension that is not loaded.
    for name in (*ours, "comments_config"):
        app.add_config_value(name, None, "")
    app.add_domain(QuickDomain, override=True)
    for name in EXTENSIONS:
        app.setup_extension(name)
    load_extensions(app, result_of(app))
    app.connect("config-inited", _configure, priority=100)
    app.connect("config-inited", expand_contents, priority=950)
    app.connect("source-read", _read_executed_page)


def _configure(app: Sphinx, config: Config) -> None:
    config.nb_execution_mode = "off"
    config.nb_custom_formats = myst.READ_AS_NOTEBOOK
    config.nb_render_markdown_format = "myst"
    config.nb_mime_priority_overrides = [
        (builder, mime, rank)
        for builder in ("html", "typst", "notebooks")
        for rank, mime in enumerate(MIME_ORDER, start=-len(MIME_ORDER))
    ]
    config.myst_enable_extensions = {
        *config.myst_enable_extensions,
        *SYNTAX,
        "tasklist",
    }
    pages = result_of(app).pages.values()
    config.include_patterns = [glob.escape(page.name) for page in pages]
    # include_patterns alone would still let Sphinx walk through .venv.
    config.exclude_patterns = [*config.exclude_patterns, ".*", "_build"]
    config.bibtex_bibfiles = config.bibtex_bibfiles or []
    config.bibtex_default_style = "cvbook"
    config.suppress_warnings = ["myst.domains"]  # as Jupyter Book does
    words = result_of(app).edition.language.words
    config.numfig = config.math_numfig = True
    config.numfig_format = {
        "figure": f"{words.figure} %s",
        "table": f"{words.table} %s",
        "code-block": f"{words.listing} %s",
        "section": f"{words.chapter} %s",
    }


def _read_executed_page(app: Sphinx, docname: str, source: list[str]) -> None:
    source[0] = myst.as_notebook(result_of(app).pages[docname])

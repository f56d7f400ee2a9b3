"""The website: a small Sphinx theme, and the code that feeds it."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from cvbook.outputs.notebooks.assignments import find_assignments
from cvbook.sphinxext.internals import result_of

HERE = Path(__file__).parent
EXTENSIONS = [
    f"{__name__}.{name}"
    for name in (
        *("anchors", "claims", "frames", "listings", "navigation"),
        *("terms", "writer", "math", "search"),
    )
]
# `place` scrolls, so it follows those that change the page's height.
SCRIPTS = "memory page frames terms guesses print reading place menu"


def setup(app: Sphinx) -> None:
    app.add_html_theme("cvbook", str(HERE / "theme"))
    for script in SCRIPTS.split():
        app.add_js_file(f"{script}.js", loading_method="defer")
    if result_of(app).others:
        app.add_js_file("editions.js", loading_method="defer")
    app.connect("config-inited", _select_theme)
    for name in EXTENSIONS:
        app.setup_extension(name)


def _select_theme(app: Sphinx, config: Config) -> None:
    edition = result_of(app).edition
    config.html_theme = "cvbook"
    config.html_theme_options = {}  # Jupyter Book's are for another theme
    config.html_copy_source = config.html_scaled_image_link = False
    config.html_use_index = config.html_domain_indices = False
    config.pygments_style = "none"  # code.css has the colours
    config.bibtex_cite_id = "cite-{key}"
    config.html_context |= {
        "words": edition.language.words,
        "subtitle": edition.subtitle,
        "edition": edition,
        "extra_footer": edition.footer,
        "homework": find_assignments(result_of(app)),
    }
    static = [
        HERE / "search/static",
        edition.language.folder / "static",
        HERE / "math.css",
    ]
    config.html_static_path = [*config.html_static_path, *map(str, static)]

"""Sphinx's HTML builder, less the files that no page of ours uses."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

MYST_NB_STYLES = "mystnb.*.css"


class SiteBuilder(StandaloneHTMLBuilder):
    def add_css_file(self, filename: str, **kwargs: Any) -> None:
        is_myst_nbs = Path(filename).match(MYST_NB_STYLES)
        if filename != "pygments.css" and not is_myst_nbs:
            super().add_css_file(filename, **kwargs)

    def init_js_files(self) -> None:
        """Sphinx's scripts. Those of extensions are added before writing."""

    def copy_translation_js(self) -> None:
        """The strings of Sphinx's scripts."""

    def create_pygments_style_file(self) -> None:
        """The theme colours code itself, in both modes."""

    def write_buildinfo(self) -> None:
        """.buildinfo, by which Sphinx would choose the pages to write."""

    def dump_inventory(self) -> None:
        """objects.inv, for links from other Sphinx sites."""


def _remove_myst_nb_styles(app: Sphinx, error: Exception | None) -> None:
    """myst-nb has no setting that stops it from copying them."""
    for path in Path(app.outdir, "_static").glob(MYST_NB_STYLES):
        path.unlink()


def setup(app: Sphinx) -> None:
    app.add_builder(SiteBuilder, override=True)
    app.connect("build-finished", _remove_myst_nb_styles, priority=600)

"""Figures that the reader drives: publishes frames and adds the controls.

`cvbook.cells.glue_frames` drew every frame during the run. The browser only
chooses which file to show.
"""

import hashlib
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.osutil import relative_uri

from cvbook.kernel.formats import DrivenFigure
from cvbook.outputs.site.writer import shown_size
from cvbook.run.outputs import driven_figures
from cvbook.sphinxext.internals import result_of, warn


def _add_controls(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if not isinstance(app.builder, StandaloneHTMLBuilder):
        return
    figures = {
        name: figure
        for figure in doctree.findall(nodes.figure)
        for name in figure["names"]
    }
    cells = result_of(app).pages[docname].cells
    for driven in driven_figures([o for cell in cells for o in cell.outputs]):
        figure = figures.get(nodes.fully_normalize_name(driven["figure"]))
        image = figure.next_node(nodes.image) if figure else None
        if figure is None or image is None:
            problem = "no figure on this page has that name"
        elif len({shown_size(frame["svg"]) for frame in driven["frames"]}) > 1:
            problem = "the frames differ in size, so the page would jump"
        else:
            figure["classes"].append("driven")
            html = _controls(app.builder, docname, figure["ids"][0], driven)
            place = image.parent.index(image) + 1
            image.parent.insert(place, nodes.raw("", html, format="html"))
            continue
        warn(docname, f"glue_frames({driven['figure']!r}): {problem}.")


def _controls(
    builder: StandaloneHTMLBuilder,
    docname: str,
    name: str,
    driven: DrivenFigure,
) -> str:
    page = builder.get_target_uri(docname)
    frames = [
        {
            "address": relative_uri(page, _publish(builder, frame["svg"])),
            "text": result_of(builder.app).edition.language.tie(frame["text"]),
        }
        for frame in driven["frames"]
    ]
    start = 0
    for control in driven["controls"]:
        start = start * len(control["values"]) + control["start"]
    context = {**driven, "name": name, "frames": frames, "start": start}
    context |= builder.config.html_context
    return builder.templates.render("controls.html", context)


def _publish(builder: StandaloneHTMLBuilder, svg: str) -> str:
    """Named by its content, a frame cannot come stale out of a cache."""
    content = svg.encode()
    name = f"_images/frame-{hashlib.sha256(content).hexdigest()[:16]}.svg"
    path = Path(builder.outdir, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return name


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _add_controls)

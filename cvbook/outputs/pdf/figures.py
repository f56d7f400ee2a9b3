"""Images and figures."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from docutils import nodes
from PIL import Image

from cvbook.outputs.pdf.page import Page, typeset
from cvbook.outputs.pdf.syntax import call, join, string
from cvbook.sphinxext.markup.repeats import repeated

FORMATS = {".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp"}
POINTS = {"": 0.75, "px": 0.75, "pt": 1, "in": 72, "cm": 28.35, "mm": 2.835}


@typeset.register
def _image(node: nodes.image, page: Page) -> str:
    path = Path(page.book.env.srcdir, node["uri"])
    if faults := list(_faults(node, path)):
        return page.refuse(node, " Also, ".join(faults))
    data = path.read_bytes()
    if svg := page.book.for_paper.get(data.decode(errors="replace").strip()):
        data = svg.encode()
    name = hashlib.sha256(data).hexdigest()[:16] + path.suffix.lower()
    (page.book.folder / name).write_bytes(data)
    alt = string(" ".join(node["alt"].split()))
    return call(
        "inline-picture" if is_in_a_line(node) else "picture",
        call("image", string(f"/{name}"), alt=alt),
        width=_length(node.get("width")),
        height=_length(node.get("height")),
    )


def _faults(node: nodes.image, path: Path) -> Iterator[str]:
    if not node.get("alt", "").strip():
        yield (
            "the image has no alt text. Give it in ![here](…), as :alt:, in a "
            "card as :img-alt:, or in a code cell as mystnb.image.alt."
        )
    if path.suffix.lower() not in FORMATS or not path.is_file():
        yield (
            f"the PDF cannot show {node['uri']}. Keep the image in the book, "
            "as SVG, PNG or JPEG."
        )
    elif _is_damaged(path):
        yield "the image is damaged. Save it again."


def _is_damaged(path: Path) -> bool:
    """Typst would stop at it, and so hide every other problem."""
    try:
        if path.suffix.lower() == ".svg":
            ElementTree.parse(path)
        else:
            with Image.open(path) as picture:
                picture.load()
    except (OSError, SyntaxError):  # ParseError is one
        return True
    return False


def is_in_a_line(node: nodes.Element) -> bool:
    parent = node.parent
    if isinstance(parent, nodes.reference):
        return is_in_a_line(parent)
    return isinstance(parent, nodes.TextElement) and len(parent) > 1


def _length(css: str | None) -> str | None:
    match = re.fullmatch(r"([\d.]+) ?(\w*|%)", css or "")
    if not match:
        return None
    size, unit = float(match[1]), match[2]
    if unit in POINTS:
        return f"{size * POINTS[unit]}pt"
    return f"{size}{'%' if unit == '%' else 'em'}"


@typeset.register
def _figure(node: nodes.figure, page: Page) -> str:
    words = [
        page.render_all(part.children)
        for part in node.children
        if isinstance(part, nodes.caption | nodes.legend)
    ]
    body = page.render_all(
        part
        for part in node.children
        if not isinstance(part, nodes.caption | nodes.legend)
    )
    number = page.number(node)
    figure = call(
        "book-figure",
        body,
        caption=join(words) if words else None,
        number=number,
        anchors=page.anchors(node),
    )
    if number and _is_in_running_text(node):
        return page.insert("figure", node, figure)
    return figure


def _is_in_running_text(node: nodes.Element) -> bool:
    """A copy, or one in a box, a tab, a list or a solution, stays put."""
    parent = node.parent
    if isinstance(parent, repeated):
        return False
    if (
        isinstance(parent, nodes.container)
        and "design_component" not in parent
    ):
        return _is_in_running_text(parent)
    return isinstance(parent, nodes.section)

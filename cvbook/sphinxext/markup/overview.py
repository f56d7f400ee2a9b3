"""`{overview}`: what a chapter will show, and how long it takes to read."""

from docutils import nodes
from sphinx.application import Sphinx

from cvbook.source.pages import Role
from cvbook.sphinxext.internals import page_of, words_of
from cvbook.sphinxext.markup.blocks import Box

# An attentive first reading. Words would not do: their length varies by
# language.
SIGNS_A_MINUTE = 900
CODE_LINES_A_MINUTE = 15
STEP = 5  # minutes


def reading_time(signs: int, code_lines: int) -> int:
    minutes = signs / SIGNS_A_MINUTE + code_lines / CODE_LINES_A_MINUTE
    return STEP * max(1, round(minutes / STEP))


def _add_reading_time(app: Sphinx, doctree: nodes.document) -> None:
    for box in doctree.findall(nodes.admonition):
        if "overview" in box["classes"]:
            texts = doctree.findall(nodes.paragraph)
            cells = page_of(app.env).cells
            code = [c.code for c in cells if c.role is Role.EXPERIMENT]
            minutes = reading_time(
                sum(len(text.astext()) for text in texts),
                sum(len(each.splitlines()) for each in code),
            )
            words = words_of(app.env).reading_time.format(minutes)
            next(box.findall(nodes.title)).append(nodes.Text(f" · {words}"))


def setup(app: Sphinx) -> None:
    app.add_directive("overview", Box)
    app.connect("doctree-read", _add_reading_time)

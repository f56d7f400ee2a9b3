r"""Makes `\begin{align}` and its kin ordinary display formulas.

An environment takes one number, as in Jupyter Book.
"""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.domains.math import MathDomain
from sphinx.environment import BuildEnvironment

from cvbook.sphinxext.internals import warn

# The forms that may stand inside a formula, and so beside our own number.
INNER = {
    "equation": "",
    "align": "aligned",
    "flalign": "aligned",
    "alignat": "aligned",
    "eqnarray": "aligned",
    "split": "aligned",
    "gather": "gathered",
    "multline": "gathered",
}
EDGE = re.compile(rf"\\(begin|end)\{{({'|'.join(INNER)})\*?\}}")
PAIR_COUNT = re.compile(r"(\\begin\{alignat\*?\})\s*\{\d+\}")
RELATION_COLUMN = re.compile(r"(?<!\\)(&(?:[^&\\]|\\[^\\])*)&")
LABEL = re.compile(r"\\label\{([^{}]*)\}")
UNNUMBERED = re.compile(r"\\(?:nonumber|notag)\b")
TAG = re.compile(r"\\tag\*?\{")


def inner_form(tex: str) -> str:
    def edge(match: re.Match[str]) -> str:
        name = INNER[match[2]]
        return f"\\{match[1]}{{{name}}}" if name else ""

    if "\\begin{eqnarray" in tex:
        tex = RELATION_COLUMN.sub(r"\1", tex)
    tex = EDGE.sub(edge, PAIR_COUNT.sub(r"\1", tex))
    return UNNUMBERED.sub("", LABEL.sub("", tex)).strip()


def _settle(app: Sphinx, doctree: nodes.document) -> None:
    for index, node in enumerate(doctree.findall(nodes.math_block), start=1):
        tex = node.astext()
        if "amsmath" in node["classes"] and node.get("label"):
            own = LABEL.findall(tex) or [f"{app.env.docname}-{index}"]
            _relabel(node, own[0], doctree, app.env)
            if len(own) > 1 or TAG.search(tex):
                warn(
                    node,
                    "an environment takes one number, which the book gives. "
                    "Keep one \\label and no \\tag, or split it in two.",
                )
        if (inner := inner_form(tex)) != tex.strip():
            node[:] = [nodes.Text(inner)]


def _relabel(
    node: nodes.math_block,
    label: str,
    doctree: nodes.document,
    env: BuildEnvironment,
) -> None:
    """myst-parser draws a random label, which would reach the outputs.

    It has no setting for that, and the domain no method to forget a label.
    """
    domain = env.get_domain("math")
    assert isinstance(domain, MathDomain)
    del domain.equations[node["label"]]
    domain.note_equation(env.docname, label, location=node)
    old, new = (nodes.make_id(f"equation-{x}") for x in (node["label"], label))
    node["label"] = label
    node["ids"] = [new if name == old else name for name in node["ids"]]
    doctree.ids[new] = doctree.ids.pop(old)
    for target in doctree.findall(nodes.target):
        if target.get("refid") == old:
            target["refid"] = new


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _settle, priority=200)

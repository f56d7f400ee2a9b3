"""Writes resolved doctree nodes as the Markdown that notebooks render."""

import base64
import html
import mimetypes
import re
from collections.abc import Iterable
from functools import singledispatchmethod
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from docutils import nodes
from sphinx import addnodes
from sphinx.locale import admonitionlabels

from cvbook.outputs.notebooks.references import References
from cvbook.outputs.tables import Grid, grid_of
from cvbook.sphinxext.formulas import source_of
from cvbook.sphinxext.formulas.mathml import Source, whole_tex
from cvbook.sphinxext.internals import page_of, refuse
from cvbook.sphinxext.markup import around
from cvbook.sphinxext.markup.blocks import folded
from cvbook.sphinxext.markup.design import panel

MARKS: dict[type, tuple[str, str]] = {
    nodes.emphasis: ("*", "*"),
    nodes.title_reference: ("*", "*"),
    nodes.strong: ("**", "**"),
    nodes.subscript: ("<sub>", "</sub>"),
    nodes.superscript: ("<sup>", "</sup>"),
    nodes.footnote_reference: ("<sup>", "</sup>"),
    nodes.label: ("<sup>", "</sup>"),
    nodes.rubric: ("**", "**"),
    nodes.subtitle: ("**", "**"),
    nodes.term: ("**", "**"),
    nodes.field_name: ("**", "**"),
    addnodes.centered: ("**", "**"),
    nodes.attribution: ("— ", ""),
}
ALIGNMENTS = {"left": ":--", "center": ":-:", "right": "--:"}

SPECIAL = re.compile(r"[\\`*_<$~]|&(?=#?\w+;)|\](?=[(\[])")
# What would turn a paragraph into a heading, a quotation or a list.
BLOCK_MARK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[#>]|[-+](?: |$)))")


class Markdown:
    def __init__(self, references: References) -> None:
        self.references = references

    def source_list(self, title: str) -> str:
        """The works that the rendered nodes have cited."""
        cited = self.references.cited
        labels = sorted(cited, key=lambda s: s.zfill(9) if s.isdigit() else s)
        entries = [f"[{name}] {self.inline(cited[name])}" for name in labels]
        return _blocks([f"## {title}", *entries]) if entries else ""

    def caption(self, node: nodes.Element) -> str:
        """A figure's or a table's number and caption."""
        label = self.references.label(node)
        text = self.blocks(
            child
            for child in node.children
            if isinstance(child, nodes.caption | nodes.legend | nodes.title)
        )
        return f"**{label}.** {text}" if label else text

    def blocks(self, children: Iterable[nodes.Node]) -> str:
        return _blocks(map(self.render, children))

    def inline(self, node: nodes.Node) -> str:
        return "".join(map(self.render, node.children))

    @singledispatchmethod
    def render(self, node: nodes.Node) -> str:
        for kind, marks in MARKS.items():
            if isinstance(node, kind):
                return self.inline(node).join(marks)
        if not _is_site_only(node):
            refuse(
                page_of(self.references.env, self.references.docname),
                node,
                f"a notebook cannot show a <{type(node).__name__}> element. "
                "Write it another way, or give it the class site-only.",
            )
        return ""

    # Text

    @render.register
    def _text(self, node: nodes.Text) -> str:
        return SPECIAL.sub(r"\\\g<0>", node.astext()).replace("\n", " ")

    @render.register
    def _span(self, node: nodes.inline | nodes.caption | nodes.line) -> str:
        return self.inline(node)

    @render.register
    def _literal(self, node: nodes.literal) -> str:
        text = node.astext().replace("\n", " ")
        if "kbd" in node["classes"]:
            return f"<kbd>{self.inline(node)}</kbd>"
        fence = _fence(text, 1)
        return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"

    @render.register
    def _reference(self, node: nodes.reference) -> str:
        text = self.inline(node)
        url = quote(self.references.follow(node), safe="/:#?&=%+,;@")
        return f"[{text}]({url})" if url else text

    @render.register
    def _download(self, node: addnodes.download_reference) -> str:
        """The file is on the site, so the reader is told its name."""
        text = self._reference(node)
        name = PurePosixPath(node["reftarget"]).name
        is_plain = "refuri" in node or name in node.astext()
        return text if is_plain else f"{text} ({self._text(nodes.Text(name))})"

    @render.register
    def _abbreviation(self, node: nodes.abbreviation) -> str:
        meaning = self._text(nodes.Text(node.get("explanation", "")))
        return self.inline(node) + (f" ({meaning})" if meaning else "")

    @render.register
    def _raw(self, node: nodes.raw) -> str:
        is_html = "html" in node["format"].split()
        return node.astext().replace("\n", " ") if is_html else ""

    @render.register(nodes.comment | nodes.target | addnodes.index)
    @render.register(nodes.system_message | nodes.problematic)  # reported
    @render.register(nodes.substitution_definition | nodes.meta)
    @render.register(addnodes.tabular_col_spec)
    def _unseen(self, node: nodes.Node) -> str:
        return ""

    # Formulas stay on one line: Jupyter cuts them out before it reads the
    # Markdown, and would take a quotation's ">" for part of them.

    @render.register
    def _math(self, node: nodes.math) -> str:
        return f"${_one_line(node)}$"

    @render.register
    def _math_block(self, node: nodes.math_block) -> str:
        number = self.references.number(node)
        tag = f" \\tag{{{number}}}" if number else ""
        return f"$${_one_line(node)}{tag}$$"

    # Blocks

    @render.register
    def _title(self, node: nodes.title) -> str:
        text, section = self.inline(node), node.parent
        if not isinstance(section, nodes.section):
            return text
        anchors = "".join(
            f'<a id="{name}" name="{name}"></a>'
            for name in section["ids"]
            if name in self.references.anchors
        )
        level = len(list(around(node, nodes.section)))
        return f"{'#' * level} {anchors}{text}"

    @render.register
    def _paragraph(self, node: nodes.paragraph) -> str:
        return BLOCK_MARK.sub(r"\1\\", self.inline(node).strip())

    @render.register(nodes.container | nodes.compound | nodes.legend)
    @render.register(nodes.definition_list | nodes.definition_list_item)
    @render.register(nodes.definition | addnodes.glossary)
    @render.register(nodes.field_list | nodes.field | nodes.field_body)
    def _group(self, node: nodes.Element) -> str:
        if node.get("literal_block"):  # a listing with a caption
            return _blocks([self.caption(node), self.render(node[-1])])
        is_contents = "toctree-wrapper" in node["classes"]
        return "" if is_contents else self.blocks(node.children)

    @render.register
    def _lines(self, node: nodes.line_block) -> str:
        lines = [
            "&emsp;" * (len([*around(line, nodes.line_block)]) - 1)
            + self.inline(line)
            for line in node.findall(nodes.line)
        ]
        return BLOCK_MARK.sub(r"\1\\", "<br>".join(lines))

    @render.register
    def _source(self, node: nodes.citation) -> str:
        """An entry of {bibliography}. It is listed with those cited."""
        number, *paragraphs = node.children
        entry = paragraphs[0]
        assert isinstance(entry, nodes.paragraph)
        self.references.cited[number.astext()] = entry
        return ""

    @render.register
    def _listing(self, node: nodes.literal_block) -> str:
        code = node.astext().rstrip()
        language = node.get("language", "")
        if language in {"default", "ipython3", "none"}:
            is_python = language == "ipython3" or "source" in node
            language = "python" if is_python else ""
        return f"{_fence(code, 3)}{language}\n{code}\n{_fence(code, 3)}"

    @render.register
    def _list(self, node: nodes.bullet_list | nodes.enumerated_list) -> str:
        is_numbered = isinstance(node, nodes.enumerated_list)
        items = []
        for number, item in enumerate(node.children, node.get("start", 1)):
            mark = f"{number}. " if is_numbered else "- "
            body = _indent(self.blocks(item.children), " " * len(mark))
            items.append(mark + body[len(mark) :])
        is_loose = any("\n" in item for item in items)
        return ("\n\n" if is_loose else "\n").join(items)

    @render.register
    def _quotation(self, node: nodes.block_quote | panel) -> str:
        return _indent(self.blocks(node.children), "> ")

    @render.register(nodes.Admonition | nodes.topic | nodes.sidebar)
    def _admonition(self, node: nodes.Element) -> str:
        body = [self.render(child) for child in node.children]
        title = admonitionlabels.get(node.tagname)
        if node.children and isinstance(node[0], nodes.title):
            title = body.pop(0)
        return _indent(_blocks([f"**{title}**" if title else "", *body]), "> ")

    @render.register
    def _folded(self, node: folded) -> str:
        title, *body = node.children
        # Markdown is not read inside <summary>, nor without the blank lines.
        summary = f"<summary>{html.escape(title.astext())}</summary>"
        start = "<details open>" if node.get("open") else "<details>"
        return f"{start}\n{summary}\n\n{self.blocks(body)}\n\n</details>"

    @render.register
    def _footnote(self, node: nodes.footnote) -> str:
        return f"{self.render(node[0])} {self.blocks(node.children[1:])}"

    @render.register
    def _rule(self, node: nodes.transition) -> str:
        return "---"

    @render.register
    def _table(self, node: nodes.table) -> str:
        """Markdown has no spans, and exactly one row of headings."""
        grid = grid_of(node)
        heads: list[list[str]] = [[] for _ in range(grid.width)]
        body = [[""] * grid.width for _ in range(grid.head, grid.height)]
        for cell in grid.cells:
            text, row = self._entry(cell.entry), cell.rows.start - grid.head
            if row >= 0:
                body[row][cell.columns.start] = text
            elif text:
                for column in cell.columns:
                    heads[column].append(text)
        lines = [["<br>".join(head) for head in heads], _ruler(grid), *body]
        table = "\n".join(f"| {' | '.join(line)} |" for line in lines)
        return _blocks([self.caption(node), table])

    def _entry(self, entry: nodes.Node) -> str:
        """A bar would end the cell, and in TeX `\\|` is another sign."""
        for formula in entry.findall(nodes.math):
            tex = formula.astext().replace("\\|", "\\Vert ")
            formula[:] = [nodes.Text(tex.replace("|", "\\vert "))]
        text = "<br>".join(
            self.inline(n)
            if isinstance(n, nodes.paragraph)
            else self.render(n)
            for n in entry.children
        )
        return text.replace("|", "\\|").replace("\n", "<br>")

    @render.register
    def _figure(self, node: nodes.figure) -> str:
        body = self.blocks(
            child
            for child in node.children
            if not isinstance(child, nodes.caption | nodes.legend)
        )
        return _blocks([body, self.caption(node)])

    @render.register
    def _image(self, node: nodes.image) -> str:
        """Embedded, because a notebook is one file."""
        url = node["uri"]
        if "://" not in url and not url.startswith("data:"):
            path = Path(self.references.env.srcdir, url)
            if not path.is_file():  # Sphinx has reported it
                return ""
            encoded = base64.b64encode(path.read_bytes()).decode("ascii")
            url = f"data:{mimetypes.guess_type(url)[0]};base64,{encoded}"
        alt = re.sub(r"[\[\]\s]+", " ", node.get("alt", ""))
        return f"![{alt}]({url})"


def _blocks(texts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, texts))


def _indent(text: str, prefix: str) -> str:
    return "\n".join(
        prefix + line if line else prefix.rstrip() for line in text.split("\n")
    )


def _fence(code: str, shortest: int) -> str:
    runs = [len(run) + 1 for run in re.findall("`+", code)]
    return "`" * max([shortest, *runs])


def _one_line(formula: nodes.Element) -> str:
    tex, display = source_of(formula)
    tex = re.sub(r"(?<!\\)%.*\n?", " ", tex)  # TeX's comments
    return " ".join(whole_tex(Source(tex.strip(), display)).split())


def _ruler(grid: Grid) -> list[str]:
    """A column is aligned as its lowest cell is."""
    sides = {x: cell.side for cell in grid.cells for x in cell.columns}
    return [ALIGNMENTS[sides.get(x, "left")] for x in range(grid.width)]


def _is_site_only(node: nodes.Node | None) -> bool:
    return isinstance(node, nodes.Element) and (
        "site-only" in node["classes"] or _is_site_only(node.parent)
    )

"""``{define}`term` ``: the one use of a glossary term that teaches it.

The term's entry in the glossary then leads to that section.
"""

from collections.abc import Iterator
from typing import NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import ReferenceRole
from sphinx.util.nodes import make_refnode

from cvbook.sphinxext.internals import gathered, warn, words_of
from cvbook.sphinxext.markup import around
from cvbook.sphinxext.markup.numbering import split_title

TAUGHT_IN = "taught-in"  # the class of a glossary entry's link


class Lesson(NamedTuple):
    """Where a term is taught."""

    term: str  # in lower case, as Sphinx matches it
    docname: str
    anchor: str
    number: str
    title: str
    line: int | None

    def place(self, env: BuildEnvironment) -> str:
        """What a link calls the section: by its number, or else its title."""
        words = words_of(env)
        if self.number:
            return words.in_section.format(self.number)
        return words.quoted.format(self.title)


class Define(ReferenceRole):
    """A link as `{term}` makes it, in an emphasis that has `defines`."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        term = self.env.get_domain("std").role("term")
        assert term is not None
        given = self.rawtext, self.text, self.lineno, self.inliner
        link, messages = term("std:term", *given, {}, [])
        name = " ".join(self.target.lower().split())
        node = nodes.emphasis("", "", *link, defines=name)
        self.set_source_info(node)
        return [node], messages


def lessons(env: BuildEnvironment) -> list[Lesson]:
    return gathered(env, "cvbook_lessons")


def glossary_entries(doctree: nodes.Node) -> Iterator[nodes.term]:
    for glossary in doctree.findall(addnodes.glossary):
        yield from glossary.findall(nodes.term)


def foreign_names(term: nodes.term) -> list[str]:
    """The names in italics with which a definition starts, if it does."""
    paragraph = term.parent.children[-1].next_node(nodes.paragraph)
    parts = [p for p in paragraph.children if p.astext()] if paragraph else []
    if not parts or not isinstance(parts[0], nodes.emphasis):
        return []
    names = parts[0].astext().removesuffix(".").split(",")
    return [" ".join(name.split()) for name in names]


def _note_lessons(app: Sphinx, doctree: nodes.document) -> None:
    docname = app.env.docname
    app.env.metadata[docname]["cvbook_lessons"] = [
        _lesson(node, docname)
        for node in doctree.findall(nodes.emphasis)
        if "defines" in node
    ]


def _lesson(node: nodes.emphasis, docname: str) -> Lesson:
    if not (sections := list(around(node, nodes.section))):
        return Lesson(node["defines"], docname, "", "", docname, node.line)
    # A subsection has no number of its own, and is known by its parent's.
    numbers = [split_title(section[0])[0] for section in sections]
    return Lesson(
        node["defines"],
        docname,
        sections[0]["ids"][0],
        next(filter(None, numbers), ""),
        "".join(part.astext() for part in split_title(sections[0][0])[1]),
        node.line,
    )


def _link_entries(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for term in glossary_entries(doctree):
        name = term.astext().lower()
        own = [lesson for lesson in lessons(app.env) if lesson.term == name]
        for lesson in own[1:]:
            problem = f"{name} is already defined in {own[0].docname}."
            warn((lesson.docname, lesson.line), problem + " Use {term} here.")
        definition = term.parent.children[-1]
        if own and (paragraphs := list(definition.findall(nodes.paragraph))):
            pointer = _pointer(app, docname, own[0])
            paragraphs[-1].extend([nodes.Text(" "), pointer])


def _pointer(app: Sphinx, docname: str, lesson: Lesson) -> nodes.inline:
    words = words_of(app.env)
    place = nodes.Text(lesson.place(app.env))
    link = make_refnode(
        app.builder, docname, lesson.docname, lesson.anchor, place
    )
    parts = [nodes.Text(f"{words.see.capitalize()} "), link, nodes.Text(".")]
    return nodes.inline("", "", *parts, classes=[TAUGHT_IN])


def setup(app: Sphinx) -> None:
    app.add_role("define", Define())
    # After the sections have their lasting ids and their numbers.
    app.connect("doctree-read", _note_lessons, priority=450)
    app.connect("doctree-resolved", _link_entries, priority=200)

"""Prompts, rules, questions, and everything that the site folds away.

sphinx-exercise is not used: it titles a solution in ungrammatical Ukrainian
and hides its numbers from any builder but HTML and LaTeX.
"""

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.locale import admonitionlabels
from sphinx.util.docutils import SphinxDirective
from sphinx_design.dropdown import DropdownDirective

from cvbook.sphinxext.internals import warn, words_of

HELD = "solution-held"
FOLDING_CLASSES = {"dropdown", "toggle"}


class folded(nodes.General, nodes.Element):
    """A rubric, then a body that the site shows on request.

    `kind` is "answer", "dropdown" or "solution". A solution also has `task`,
    the label of its task's heading. `open` says that it starts unfolded.
    """


class solution_mark(nodes.Invisible, nodes.Element):
    """Where a solution starts (it has `task`) or ends."""


class Box(SphinxDirective):
    """An admonition whose class is the directive's name."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        title = nodes.title(text=getattr(words_of(self.env), self.name))
        box = nodes.admonition("", title, classes=[self.name])
        self.set_source_info(box)
        self.state.nested_parse(self.content, self.content_offset, box)
        return [box]


class Answer(SphinxDirective):
    kind = "answer"
    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        [text] = self.arguments or [getattr(words_of(self.env), self.kind)]
        title, messages = self.state.inline_text(text, self.lineno)
        rubric = nodes.rubric("", "", *title)
        self.add_name(rubric)  # so that {ref} takes its words
        fold = folded(
            "",
            rubric,
            kind=self.kind,
            open="open" in self.options or "show" in self.options,
            classes=self.options.get("class-container", []),
        )
        self.set_source_info(fold)
        self.state.nested_parse(self.content, self.content_offset, fold)
        return [fold, *messages]


class Dropdown(Answer):
    """sphinx-design's. Its options for colour, icon and motion do nothing."""

    kind = "dropdown"
    option_spec = DropdownDirective.option_spec


class Toggle(Answer):
    """sphinx-togglebutton's."""

    kind = "dropdown"
    option_spec = {"show": directives.flag}  # noqa: RUF012


class SolutionEnd(SphinxDirective):
    """Code cells run only at the top level, so two marks enclose them."""

    def run(self) -> list[nodes.Node]:
        mark = solution_mark()
        if self.arguments:
            mark["task"] = self.arguments[0]
        self.set_source_info(mark)
        return [mark]


class SolutionStart(SolutionEnd):
    required_arguments = 1


class SolutionHeld(SphinxDirective):
    """What `cvbook.solutions` leaves of one. A notebook has none anyway."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        words = nodes.emphasis(text=words_of(self.env).solution_held)
        return [nodes.paragraph("", "", words, classes=[HELD])]


def _fold_solutions(app: Sphinx, doctree: nodes.document) -> None:
    marks = list(doctree.findall(solution_mark))
    while marks:
        start = marks.pop(0)
        is_closed = marks and "task" not in marks[0]
        if "task" in start and is_closed and marks[0].parent is start.parent:
            _fold_between(start, marks.pop(0), words_of(app.env).solution)
            if start["task"] not in doctree.nameids:
                warn(start, f"no task has the label {start['task']}.")
        else:
            warn(
                start,
                "{solution-start} and {solution-end} must come in pairs, "
                "with no heading between them.",
            )
            start.parent.remove(start)


def _fold_between(start: solution_mark, end: solution_mark, name: str) -> None:
    parent = start.parent
    first, last = parent.index(start), parent.index(end)
    title = nodes.rubric(text=name)
    body = parent.children[first + 1 : last]
    parent[first : last + 1] = [
        folded("", title, *body, kind="solution", task=start["task"])
    ]


def _fold_dropdown_admonitions(app: Sphinx, doctree: nodes.document) -> None:
    """Jupyter Book's usual way to fold: `:class: dropdown`."""
    for box in list(doctree.findall(nodes.Element)):
        is_folding = FOLDING_CLASSES.intersection(box["classes"])
        if isinstance(box, nodes.Admonition) and is_folding:
            body = list(box.children)
            if label := admonitionlabels.get(box.tagname):
                rubric = nodes.rubric(text=str(label))
            else:
                rubric = nodes.rubric("", "", *body.pop(0).children)
            is_open = "toggle-shown" in box["classes"]
            box.replace_self(
                folded("", rubric, *body, kind="dropdown", open=is_open)
            )


def _anchor_folds(app: Sphinx, doctree: nodes.document) -> None:
    """The writers take a rubric's words, and would lose its address."""
    for fold in doctree.findall(folded):
        rubric = next(fold.findall(nodes.rubric))
        fold["ids"] += rubric["ids"]
        rubric["ids"] = []


def setup(app: Sphinx) -> None:
    app.add_node(folded)
    app.add_directive("rule", Box)
    app.add_directive("question", Box)
    app.add_directive("answer", Answer)
    app.add_directive("dropdown", Dropdown)
    app.add_directive("toggle", Toggle)
    app.add_directive("solution-start", SolutionStart)
    app.add_directive("solution-held", SolutionHeld)
    app.add_directive("solution-end", SolutionEnd)
    app.connect("doctree-read", _fold_solutions, priority=300)
    app.connect("doctree-read", _fold_dropdown_admonitions, priority=300)
    app.connect("doctree-read", _anchor_folds, priority=300)

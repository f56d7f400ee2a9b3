"""Listings, and code cells with what they print."""

from docutils import nodes

from cvbook.outputs.listings import language_of, lines_of
from cvbook.outputs.pdf.listings import set_lines
from cvbook.outputs.pdf.page import Page, typeset
from cvbook.outputs.pdf.syntax import NOTHING, call, join, string
from cvbook.outputs.pdf.text import neighbour
from cvbook.source.pages import Role
from cvbook.sphinxext.myst import cell_parts, folded_parts, role_of

LONGEST_WHOLE_LISTING = 54  # lines: a page
LONGEST_STICKY = 9  # a longer one would leave a gap when it moves


@typeset.register
def _container(node: nodes.container, page: Page) -> str:
    if role_of(node):
        return _cell(node, page)
    return page.render_all(node.children)


@typeset.register
def _listing_caption(node: nodes.caption, page: Page) -> str:
    words = page.render_all(node.children)
    return call("listing-caption", words, number=page.number(node.parent))


@typeset.register
def _listing(node: nodes.literal_block, page: Page) -> str:
    is_signature = isinstance(neighbour(node, -1), nodes.title)
    if is_signature and "api" in node.parent:
        return call("signature", set_lines(lines_of([node]), "python"))
    card = _card([node], [], page, sticky=is_signature)
    is_from_file = node.get("source", "").endswith(".py")
    if not is_from_file or len(lines_of([node])) > LONGEST_WHOLE_LISTING:
        return card
    # A caption would be left behind.
    if isinstance(node.parent, nodes.section):
        return page.insert("listing", node, card)
    return call("block", card, breakable=False, spacing="gap")


def _cell(cell: nodes.container, page: Page) -> str:
    code, outputs = cell_parts(cell)
    if role_of(cell) is Role.SCAFFOLD:
        # To the back, where a reader who retypes an experiment finds it.
        page.scaffolds.append(join([page.slot(), _card(code, [], page)]))
        return NOTHING
    code = [] if "input" in folded_parts(cell) else code
    printed: list[nodes.Node] = []
    blocks = []
    for output in outputs:
        if isinstance(output, nodes.literal_block):
            printed.append(output)
        else:
            blocks += [_card(code, printed, page), page.render(output)]
            code, printed = [], []
    last = _card(code, printed, page, sticky=_is_exercise(cell))
    return join([*blocks, last])


def _is_exercise(cell: nodes.container) -> bool:
    """A starter, or its check: they stay with the way to the solution."""
    return Role.STARTER in map(role_of, (cell, neighbour(cell, -1)))


def _card(
    code: list[nodes.Node],
    printed: list[nodes.Node],
    page: Page,
    sticky: bool = False,
) -> str:
    """Code and its output share a frame, and so are never torn apart."""
    source, output = lines_of(code), lines_of(printed)
    if not source and not output:
        return NOTHING
    return call(
        "card",
        code=set_lines(source, language_of(code[0])) if source else None,
        output=set_lines(output) if output else None,
        longest=string(max([" ", *source, *output], key=len)),
        sticky=(sticky and len(source) <= LONGEST_STICKY) or None,
        origin=string(page.origin([*code, *printed][0])),
    )

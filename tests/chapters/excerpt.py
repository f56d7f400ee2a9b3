"""The least of a page's code that decides one of its claims."""

import ast

from cvbook.source.assertions import find_assertions, is_assertion
from cvbook.source.names import bound, changed, reads


def excerpt(page, claim, edits):
    """Each edit replaces a text that stands once in the computing cells."""
    cells = [cell for cell in page.cells if not cell.shows]
    sources = [cell.source for cell in cells]
    for old, new in edits:
        count = sum(source.count(old) for source in sources)
        if count != 1:
            raise LookupError(f"{page.name} has {old!r} {count} times")
        sources = [source.replace(old, new) for source in sources]
    statements, wanted = [], []
    for cell, source in zip(cells, sources, strict=True):
        tree = ast.parse(source)
        named = find_assertions(tree, cell.options.get("claim", ""))
        own = {each.node for each in named if each.claim == claim}
        body = OnlyThese(own).visit(tree).body
        statements += body
        wanted += [each for each in body if own & {*ast.walk(each)}]
    if not wanted:
        raise LookupError(f"{page.name} does not assert {claim}")
    return "\n".join(map(ast.unparse, _needed(statements, wanted)))


class OnlyThese(ast.NodeTransformer):
    def __init__(self, assertions):
        self.assertions = assertions

    def visit(self, node):
        if is_assertion(node) and node not in self.assertions:
            return ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)


def _needed(statements, wanted):
    kept, names = [], set()
    for at, statement in reversed(list(enumerate(statements))):
        if statement in wanted or names & (
            bound(statement) | changed(statement)
        ):
            kept.append(statement)
            if isinstance(statement, ast.Assign | ast.FunctionDef):
                names -= bound(statement)
            names |= _reads(statement, statements[:at])
    return kept[::-1]


def _reads(statement, earlier):
    """With the globals of each function that it may call."""
    _, now, later = reads(statement)
    names = now | later
    for at, other in reversed(list(enumerate(earlier))):
        if isinstance(other, ast.FunctionDef) and other.name in names:
            names |= _reads(other, earlier[:at])
    return names

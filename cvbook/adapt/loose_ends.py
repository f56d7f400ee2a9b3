"""Mends a page's links to what is left out, and its values from there."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from docutils.nodes import make_id

from cvbook.source.links import LINK, Target, docname_from, key_of
from cvbook.source.pages import Page

BORROWED = re.compile(r"\{glue:text\}`([^`]+)::([^`:]+)(?::([^`]*))?`")
# The lint knows a chapter's or a figure's number by the word before it.
BARE_NUMBER = re.compile(r"^(\(?)(\d+(?:\.\d+)*)")


def lenders(page: Page) -> set[str]:
    """The pages whose values it shows."""
    paths = (m[1] for b in page.blocks for m in BORROWED.finditer(b.text))
    return {docname_from(page, path) for path in paths}


@dataclass(frozen=True)
class LooseEnds:
    targets: dict[str, Target]  # those that are left out, by their keys
    values: dict[str, dict[str, str]]  # glued by the pages that are left out
    address: str  # of the full book, ending in a slash; or else empty

    def mend(self, text: str, page: Page) -> str:
        text = LINK.sub(lambda link: self._link(link, page), text)
        return BORROWED.sub(lambda role: self._value(role, page), text)

    def _link(self, link: re.Match[str], page: Page) -> str:
        if not (target := self.targets.get(key_of(link, page))):
            return link[0]
        words = {
            "numref": (link["words"] or "%s").replace("%s", target.number),
            "eq": f"({target.number})",
        }.get(link["role"], link["words"] or target.title)
        words = words.replace("{number}", target.number)
        words = BARE_NUMBER.sub(r"\1{given}`\2`", words)
        if not self.address:
            return words
        anchor = f"#{make_id(target.anchor)}".rstrip("#")
        return f"[{words}]({self.address}{quote(target.docname)}.html{anchor})"

    def _value(self, role: re.Match[str], page: Page) -> str:
        """It is now a figure cited from another book."""
        own = self.values.get(docname_from(page, role[1]), {})
        if role[2] not in own:
            return role[0]
        value, form = own[role[2]], role[3] or "s"
        kind = {"s": str, "d": int}.get(form[-1], float)
        return f"{{given}}`{kind(value):{form}}`"

"""The index: glossary terms, names from the code, and `{index}` entries."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, groupby

from docutils import nodes
from sphinx import addnodes
from sphinx.util.index_entries import split_index_msg

from cvbook.outputs.pdf.page import Shared, label
from cvbook.outputs.pdf.syntax import array, call, string
from cvbook.sphinxext.markup import is_inside
from cvbook.sphinxext.markup.blocks import folded
from cvbook.sphinxext.markup.definitions import foreign_names, glossary_entries
from cvbook.sphinxext.markup.repeats import repeated

# A word that more chapters use is the book's everyday language. A row of
# page numbers would help nobody, so only its main page is given.
MOST_CHAPTERS = 7


@dataclass
class Entry:
    """`main`, `places` and the values of `mentions` are labels."""

    main: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    mentions: dict[str, str] = field(default_factory=dict)  # a page's first
    see: list[str] = field(default_factory=list)
    below: dict[str, "Entry"] = field(
        default_factory=lambda: defaultdict(Entry)
    )

    def others(self) -> list[str]:
        mentions = list(self.mentions.values())
        is_everyday = len(mentions) > MOST_CHAPTERS
        kept = mentions[: 0 if self.main else 1] if is_everyday else mentions
        return [*self.places, *kept]

    def is_empty(self) -> bool:
        return not (self.main or self.others() or self.see or self.below)


class Index:
    """Gives ids to what it lists, so make it before the pages are set."""

    def __init__(self, book: Shared, code_names: set[str]) -> None:
        self.language = book.edition.language
        self.entries: dict[str, Entry] = defaultdict(Entry)
        self.code_names = code_names
        self._ids = count()
        terms = {
            term["ids"][0]: term
            for tree in book.trees.values()
            for term in glossary_entries(tree)
        }
        for docname, tree in book.trees.items():
            self._add_terms(docname, tree, terms)
            self._add_code_names(docname, tree)
            self._add_authors(docname, tree)
        for term in terms.values():
            self._add_foreign_names(term)

    def _anchor(self, docname: str, node: nodes.Element) -> str:
        node["ids"].append(name := f":indexed-{next(self._ids)}")
        return label(docname, name)

    def _mention(self, word: str, docname: str, node: nodes.Element) -> None:
        mentions = self.entries[word].mentions
        if docname not in mentions and _is_in_prose(node):
            mentions[docname] = self._anchor(docname, node)

    def _add_terms(
        self, docname: str, tree: nodes.document, terms: dict[str, nodes.term]
    ) -> None:
        for link in tree.findall(nodes.reference):
            anchor = link.get("refuri", "").partition("#")[2]
            if (term := terms.get(link.get("refid") or anchor)) is None:
                continue
            if "defines" in link.parent and not is_inside(link, repeated):
                main = self.entries[term.astext()].main
                main.append(self._anchor(docname, link))
            else:
                self._mention(term.astext(), docname, link)

    def _add_code_names(self, docname: str, tree: nodes.document) -> None:
        for node in tree.findall(nodes.literal):
            name = node.astext().partition("(")[0]
            is_title = isinstance(node.parent, nodes.title)
            if is_title and _is_reference_entry(node.parent.parent, name):
                self.code_names.add(name)
                anchor = label(docname, node.parent.parent["ids"][0])
                self.entries[name].main.append(anchor)
            elif name in self.code_names:
                self._mention(name, docname, node)

    def _add_authors(self, docname: str, tree: nodes.document) -> None:
        for node in tree.findall(addnodes.index):
            if is_inside(node, addnodes.glossary):
                continue  # Sphinx's own entry for each term
            for kind, value, target, is_main, _ in node["entries"]:
                parts = split_index_msg(kind, value)
                if kind in ("see", "seealso"):
                    self.entries[parts[0]].see.append(parts[1])
                    continue
                for word, *rest in _turns(kind, parts):
                    entry = self.entries[word]
                    entry = entry.below[", ".join(rest)] if rest else entry
                    places = entry.main if is_main else entry.places
                    places.append(label(docname, target))

    def _add_foreign_names(self, term: nodes.term) -> None:
        word = term.astext()
        if word in self.entries and not self.entries[word].is_empty():
            for name in foreign_names(term):
                if not name.casefold().startswith(word.casefold()):
                    self.entries[name].see.append(word)

    def typeset(self) -> Iterator[str]:
        """A group of entries for each first letter."""
        words = [
            w for w, entry in self.entries.items() if not entry.is_empty()
        ]
        words.sort(key=self.language.sort_key)
        for letter, group in groupby(words, lambda word: word[0].upper()):
            rows = [self._row(word, self.entries[word]) for word in group]
            yield call("index-group", string(letter), *rows)

    def _row(self, word: str, entry: Entry) -> str:
        below = sorted(entry.below, key=self.language.sort_key)
        is_code = word in self.code_names
        return call(
            "index-entry",
            call("raw", string(word)) if is_code else string(word),
            main=array(map(string, entry.main)),
            others=array(map(string, entry.others())),
            see=array(map(string, dict.fromkeys(entry.see))),
            below=array(self._row(name, entry.below[name]) for name in below),
        )


def _is_in_prose(node: nodes.Element) -> bool:
    """Not in a hint, an answer or a copy, nor in what Typst may set twice."""
    apart = folded | repeated | nodes.table | nodes.title | addnodes.glossary
    return is_inside(node, nodes.paragraph) and not is_inside(node, apart)


def _is_reference_entry(section: nodes.Element, name: str) -> bool:
    """`{api}` titles an entry with its name alone."""
    return isinstance(section, nodes.section) and section[0].astext() == name


def _turns(kind: str, parts: list[str]) -> list[list[str]]:
    """A pair or a triple is listed under each of its words."""
    starts = range(1 if kind == "single" else len(parts))
    return [parts[start:] + parts[:start] for start in starts]

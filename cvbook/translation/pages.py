"""From a page to its translation, which has the same cells in order."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from cvbook.edition import Edition
from cvbook.problems import Place, Problem, notice
from cvbook.source.pages import Block, Cell, Page, Prose, of_kind
from cvbook.source.parsing import parse_blocks
from cvbook.translation.cells import Group, translate_cells
from cvbook.translation.pairs import Pair, pair_sections
from cvbook.translation.review import missing_words, review, sound_words
from cvbook.translation.sections import RECORD, Section, split_sections

GONE = (
    "the original has no such section any more, so it is left out. Delete it."
)


def translate_page(
    page: Page, prose: Page, words: dict[str, str], edition: Edition
) -> tuple[Page, list[Problem]]:
    """`prose` is the translator's file, and `words` are those of the code."""
    words, found = sound_words(page, words, edition)
    originals = split_sections(page, edition.original)
    sections = split_sections(prose, edition.language)
    paired = pair_sections(originals, sections)
    blocks, anchors = list[Block](), {}
    for original, own in zip(originals, paired, strict=True):
        pair, said = review(original, own, edition)
        found += said
        if pair:
            missing = missing_words(original, words, edition)
            blocks += _translated(pair, words, edition, bool(missing))
            anchors[original.anchor] = pair.own.anchor
            found += missing
        else:
            blocks += _untranslated(original, words, edition)
    found += [notice(own.place, GONE) for own in sections if own not in paired]
    blocks += _lacking_definitions(blocks, prose.blocks + page.blocks)
    is_stale = any(each.is_notice for each in found)
    page = replace(page, blocks=blocks, anchors=anchors, is_stale=is_stale)
    return page, found


def _untranslated(
    section: Section, words: Mapping[str, str], edition: Edition
) -> Iterator[Block]:
    note = _note(edition.language.words.not_translated, section.place)
    for block in [*section.head, *note, *section.body]:
        if isinstance(block, Cell):
            yield from translate_cells(Group([block]), None, words)
        else:
            yield block


def _translated(
    pair: Pair, words: Mapping[str, str], edition: Edition, lacks_words: bool
) -> Iterator[Block]:
    own, notes = pair.own, edition.language.words
    # A new cell follows the one before it, or else leads the first.
    last = next(iter(pair.marks.values()), own.blocks[-1])
    cells: dict[Block, list[Cell]] = defaultdict(list)
    for number, group in enumerate(pair.original.groups):
        last = pair.marks.get(number, last)
        cells[last] += translate_cells(group, pair.marks.get(number), words)
    text = notes.words_missing if pair.is_current else notes.stale
    note = _note(text, own.place) if lacks_words or not pair.is_current else []
    for block in [*own.head, *note, *own.body]:
        if isinstance(block, Prose) and block.kind != "{cell}":
            yield replace(block, text=RECORD.sub("", block.text))
        yield from cells[block]


def _note(text: str, place: Place) -> list[Block]:
    note = parse_blocks(f":::{{note}}\n{text}\n:::\n", place)
    return [replace(each, kind="text") for each in of_kind(note, "{note}")]


def _lacking_definitions(
    blocks: list[Block], spare: list[Block]
) -> list[Prose]:
    """Footnotes and link targets, which may stand in another section."""
    defined = {each.name for each in of_kind(blocks, "definition")}
    lacking: dict[str, Prose] = {}
    for each in of_kind(spare, "definition"):
        if each.name not in defined:
            lacking.setdefault(each.name, each)
    users = [*blocks] if lacking else []
    added = []
    for user in users:  # it grows: a note may use others
        text = " ".join(user.text.upper().split())
        for name in [n for n in lacking if f"[{n.upper()}]" in text]:
            added.append(lacking.pop(name))
            users.append(added[-1])
    return added

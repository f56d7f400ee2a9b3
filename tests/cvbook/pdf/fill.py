"""Measures how well pages are filled. Heights are shares of the text's."""

from collections import Counter

from tests.cvbook.pdf.reading import BOTTOM, RIGHT, TOP

WIDEST_GAP = 1 / 3
WIDEST_GAP_ABOVE_FIGURE = 0.08
SHORTEST_ENDING = 1 / 5
IMPRINT_PAGE = 2


def widest_gap(ink, bottom=BOTTOM):
    reached, widest = TOP, 0
    for thing in sorted(ink, key=lambda thing: thing["top"]):
        widest = max(widest, thing["top"] - reached)
        reached = max(reached, thing["bottom"])
    return max(widest, bottom - reached) / (BOTTOM - TOP)


def ends_chapter(pdf, number):
    after = number + 1
    return (
        after not in pdf.pages
        or pdf.opens_chapter(after)
        or not pdf.ink(after)
    )


def gappy_pages(pdf):
    gaps = {
        number: widest_gap(pdf.ink(number))
        for number in pdf.pages
        if not ends_chapter(pdf, number) and number > IMPRINT_PAGE
    }
    return [number for number, gap in gaps.items() if gap > WIDEST_GAP]


def short_endings(pdf):
    least = TOP + SHORTEST_ENDING * (BOTTOM - TOP)
    return [
        number
        for number in pdf.pages
        if ends_chapter(pdf, number)
        and pdf.ink(number)
        and max(thing["bottom"] for thing in pdf.ink(number)) < least
    ]


def stranded_headings(pdf):
    """With less than two lines under them, and more to come."""

    def is_stranded(last):
        number = last["page_number"]
        foot = max(thing["bottom"] for thing in pdf.ink(number))
        is_low = foot - last["bottom"] < 2.5 * last["size"]
        return is_low and last["size"] < 20 and not ends_chapter(pdf, number)

    lasts = [list(heading.chars())[-1] for heading in pdf.tags(r"H\d")]
    return [last["page_number"] for last in lasts if is_stranded(last)]


def captions(pdf):
    """The first character of each figure's caption."""
    found = [t for t in pdf.tags("Caption") if t.text().startswith("Рис.")]
    return [next(tag.chars()) for tag in found]


def gaps_above_figures(pdf):
    def gap(caption):
        ink = pdf.ink(caption["page_number"])
        above = [thing for thing in ink if thing["top"] <= caption["top"]]
        return widest_gap(above, caption["top"])

    return [
        caption["page_number"]
        for caption in captions(pdf)
        if gap(caption) > WIDEST_GAP_ABOVE_FIGURE
    ]


def lines_by_page(tag):
    rows = {
        (char["page_number"], round(char["matrix"][5]))
        for char in tag.chars()
        if char["text"].strip()
    }
    return Counter(page for page, _ in rows)


def code_frames(pdf):
    return [
        tag
        for tag in pdf.tags("Code")
        if all(char["size"] < 7.95 for char in tag.chars())  # not inline
    ]


def broken_code(pdf):
    return [tag for tag in code_frames(pdf) if len(lines_by_page(tag)) > 1]


def figures_inside_code(pdf):
    return figures_inside(pdf, broken_code(pdf))


def broken_paragraphs(pdf):
    return [tag for tag in pdf.tags("P") if len(own_pages(tag)) > 1]


def own_pages(tag):
    return {char["page_number"] for char in tag.chars(without=("Note",))}


def figures_inside_paragraphs(pdf):
    return figures_inside(pdf, broken_paragraphs(pdf))


def figures_inside(pdf, tags):
    spans = [[c["doctop"] for c in t.chars(without=("Note",))] for t in tags]
    return [
        caption["page_number"]
        for caption in captions(pdf)
        if any(span[0] < caption["doctop"] < span[-1] for span in spans)
    ]


def hyphenated_lines(pdf):
    chars = [c for page in pdf.pages.values() for c in page.get("char", [])]
    # The glyph reads as a soft hyphen only if the book has no hard one.
    return sum(c["text"] in ("-", "\xad") and c["x1"] > RIGHT for c in chars)


# Each gives the numbers of the pages that have the flaw.
FLAWS = {
    "a third empty inside a chapter": gappy_pages,
    "a scrap at a chapter's end": short_endings,
    "a heading at the foot, or one line under it": stranded_headings,
    "a gap above a figure": gaps_above_figures,
    "a figure inside broken code": figures_inside_code,
    "a figure inside a paragraph": figures_inside_paragraphs,
}

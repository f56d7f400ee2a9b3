"""Page make-up: looks at where things fell, and plans the next layout.

Typst fills a page without looking ahead, and its floats go only to a head
or a foot. The plan puts figures into the text and ends some pages early.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

# Shares of the text's height.
CLEARANCE = 0.03  # above a figure
LEAD_IN = 0.2  # a heading and a paragraph that stay with what follows
SHORTEST_ENDING = 0.23  # of a chapter's last page
WIDEST_GAP = 0.28  # that is left empty on purpose


class Mark(NamedTuple):
    """`kind` is spot, end, figure, listing, top, foot, opens or closes."""

    kind: str
    name: str
    page: int
    y: float

    @property
    def docname(self) -> str:
        """A slot's name is such as "figure-chapters/one:7"."""
        return self.name.partition("-")[2].rpartition(":")[0]


class Stand(NamedTuple):
    spot: str
    floats: bool


@dataclass
class Plan:
    places: dict[str, Stand] = field(default_factory=dict)  # by insert
    cuts: dict[str, float] = field(default_factory=dict)  # by spot


def revise(plan: Plan, marks: list[Mark], *, last: bool = False) -> Plan:
    """A better plan than the one that gave `marks`, or the same.

    Nobody will look at the `last` one, so its unsettled figures float.
    """
    revised = Plan()
    for chapter in _chapters(marks):
        is_settled = True
        for name, place in _places(chapter, plan):
            is_settled &= place == plan.places.get(name)
            if last and not is_settled and name.startswith("figure"):
                place = place._replace(floats=True)
            revised.places[name] = place
        if is_settled:
            revised.cuts |= _cuts(chapter, plan)
    return revised


def by_chapter(
    settled: Plan, marks: list[Mark]
) -> list[tuple[set[str], Plan]]:
    """Each with the pages that have text in it. The back matter has many."""
    return [
        ({mark.docname for mark in own}, revise(settled, own))
        for own in _chapters(marks)
    ]


def _chapters(marks: list[Mark]) -> Iterator[list[Mark]]:
    start = 0
    for stop, mark in enumerate(marks, start=1):
        if mark.kind == "end":
            yield marks[start:stop]
            start = stop


def _places(chapter: list[Mark], plan: Plan) -> Iterator[tuple[str, Stand]]:
    """In the text if there is room, or else at the head of the next page."""
    at, reached = 0, 0  # a figure never overtakes the one before it
    for home, call in enumerate(chapter):
        if call.kind == "listing":
            floats = _listing_floats(chapter, home, plan)
            yield call.name, Stand(call.name, floats)
        elif call.kind == "figure":
            at = max(at, home)
            while floats := (
                chapter[at].page < reached
                or not _fits(call.name, chapter, at, plan)
            ):
                if not (after := _after_broken_block(chapter, at)):
                    break
                at = after
            reached = chapter[at].page + floats
            yield call.name, Stand(chapter[at].name, floats)


def _listing_floats(chapter: list[Mark], at: int, plan: Plan) -> bool:
    """The text speaks of it as of what comes next, so only if it must."""
    spot = chapter[at]
    # In the first layout the figures have yet to move.
    if spot.name not in plan.places or _fits(spot.name, chapter, at, plan):
        return False
    return plan.places[spot.name].floats or 1 - spot.y > WIDEST_GAP


def _fits(name: str, chapter: list[Mark], at: int, plan: Plan) -> bool:
    spot = chapter[at]
    top, foot = (
        mark
        for mark in chapter
        if mark.name == name and mark.kind in ("top", "foot")
    )
    place = plan.places.get(name, Stand(name, True))
    if top.page == spot.page:
        return place.floats or _gap_before(chapter, at) <= WIDEST_GAP
    is_tried = place.spot == spot.name
    return not is_tried and spot.y + CLEARANCE + foot.y - top.y <= 1


def _gap_before(chapter: list[Mark], at: int) -> float:
    """What is left of the last page, if only a lead-in precedes the spot."""
    spot = chapter[at]
    if spot.y <= LEAD_IN:
        for mark in reversed(chapter[:at]):
            if mark.kind != "spot":
                break
            if mark.page < spot.page:
                return 1 - mark.y
    return 0


def _after_broken_block(chapter: list[Mark], start: int) -> int | None:
    """The spot after code or a paragraph that runs over the page's end."""
    page, opened, is_broken = chapter[start].page, None, False
    for index, mark in enumerate(chapter[start:], start):
        if mark.kind == "opens":
            opened = mark.page
        elif mark.kind == "closes":
            is_broken |= opened == page < mark.page
        elif is_broken and mark.kind in ("spot", "end"):
            return index
    return None


def _cuts(chapter: list[Mark], plan: Plan) -> dict[str, float]:
    """Ends the last page but one early, to feed a last page that is short."""
    end = chapter[-1]
    cuts = {m.name: plan.cuts[m.name] for m in chapter if m.name in plan.cuts}
    spots = [m for m in chapter if m.kind == "spot" and m.page < end.page]
    if end.y >= SHORTEST_ENDING or not spots:
        return cuts
    # A long list has no spots, so there an earlier page is cut.
    first = next(m for m in spots if m.page == spots[-1].page)
    # Blocks move whole, so try the least first. But a page is seldom full,
    # and then a part of the cut moves nothing.
    spare = 0.05 if cuts else 0.01
    cut = sum(cuts.values()) + SHORTEST_ENDING - end.y + spare
    cut = round(min(cut, WIDEST_GAP), 3)
    return {first.name: cut} if first.y + cut < 1 else cuts

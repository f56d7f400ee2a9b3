"""How today's values differ from the accepted ones."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby, zip_longest
from os.path import commonprefix
from typing import NamedTuple

from cvbook.run.values import LONG_DECIMAL, Listing, Values, agree

WIDEST_COLUMN = 48
MOST_ROWS = 60  # of one page
MOST_PAIRS = 250_000  # beyond it, aligning lines would take seconds


class Change(NamedTuple):
    page: str
    place: str
    accepted: str | None  # None: the value is new
    new: str | None  # None: the value has vanished


def compare(page: str, accepted: Values, new: Values) -> list[Change]:
    pairs = [
        *_pair_printed(accepted, new),
        *_pair_glued(accepted, new),
        *_pair_listed("claim", accepted.assertions, new.assertions),
        *_pair_listed("figure", accepted.figures, new.figures),
    ]
    return [
        Change(page, place, old, today)
        for place, old, today in pairs
        if old is None or today is None or not agree(old, today)
    ]


def format_table(
    changes: dict[str, list[Change]],
    sentences: dict[tuple[str, str], list[str]],
) -> str:
    """`sentences` are by page and place, and stand under that place's rows."""
    rows = [("page", "place", "accepted", "new")]
    for found in changes.values():
        rows += [
            (page, place, _show(old, "(none)"), _show(new, "(vanished)"))
            for page, place, old, new in found[:MOST_ROWS]
        ]
        if rest := found[MOST_ROWS:]:
            rows.append((rest[0].page, f"and {len(rest)} more", "", ""))
    widths = [
        min(max(map(len, column)), WIDEST_COLUMN)
        for column in zip(*rows, strict=True)
    ]
    lines = []
    for place, group in groupby(rows, lambda row: row[:2]):
        lines += [
            " | ".join(map(str.ljust, r, widths)).rstrip() for r in group
        ]
        lines += [f"    {sentence}" for sentence in sentences.get(place, [])]
    return "\n".join(lines)


def _show(value: str | None, absent: str) -> str:
    if value is None:
        return absent
    is_plain = value and value == value.rstrip() and value.isprintable()
    return value if is_plain else repr(value)


Pair = tuple[str, str | None, str | None]


def _pair_glued(accepted: Values, new: Values) -> Iterator[Pair]:
    for key in {**accepted.glued, **new.glued}:
        yield f"glued {key}", accepted.glued.get(key), new.glued.get(key)


def _pair_printed(accepted: Values, new: Values) -> Iterator[Pair]:
    for old, now in _align(accepted.printed, new.printed):
        before = None if old is None else accepted.printed[old]
        if now is not None:
            yield new.cells[now], before, new.printed[now]
        elif old is not None:
            yield f"printed line {old + 1}", before, None


def _pair_listed(kind: str, accepted: Listing, new: Listing) -> Iterator[Pair]:
    for name in accepted | new:
        place = f"{kind} {name}".replace("claim unnamed", "assertion")
        before, today = accepted.get(name, []), new.get(name, [])
        if name not in accepted or name not in new:  # one row says enough
            yield place, _brief(accepted.get(name)), _brief(new.get(name))
            continue
        for old, now in _align(before, today):
            yield (
                place,
                None if old is None else before[old],
                None if now is None else today[now],
            )


def _brief(lines: list[str] | None) -> str | None:
    if lines is None:
        return None
    return "".join(lines[:1]) + (" ..." if lines[1:] else "")


def _align(
    accepted: list[str], new: list[str]
) -> Iterator[tuple[int | None, int | None]]:
    """Pairs of positions, such that one added line is one row of the table."""
    old, now = (
        [LONG_DECIMAL.sub("#", x) for x in xs] for xs in (accepted, new)
    )
    start = len(commonprefix([old, now]))
    tail = len(commonprefix([old[start:][::-1], now[start:][::-1]]))
    olds, nows = range(start, len(old) - tail), range(start, len(now) - tail)
    yield from enumerate(range(start))
    if len(olds) * len(nows) > MOST_PAIRS:
        yield from zip_longest(olds, nows)
    else:
        middles = old[start : olds.stop], now[start : nows.stop]
        matcher = SequenceMatcher(None, *middles, autojunk=False)
        for _, old_from, old_to, new_from, new_to in matcher.get_opcodes():
            yield from zip_longest(
                olds[old_from:old_to], nows[new_from:new_to]
            )
    yield from enumerate(range(nows.stop, len(now)), olds.stop)

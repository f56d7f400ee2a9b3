"""Gathers an owner's artists into named series."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.container import ErrorbarContainer
from matplotlib.lines import AxLine
from matplotlib.text import Annotation

from cvbook.kernel.plotted import legends, parts
from cvbook.kernel.plotted.artists import read
from cvbook.kernel.plotted.wording import Columns, Fact, flat, quote

FEW_SERIES = 4  # so many like series are written one by one
FEW_TEXTS = 12


def series(owner: Any, owners: dict[str, Any]) -> Iterator[Fact]:
    if getattr(owner, "name", "") == "3d":  # drawing projects them in place
        yield "data in 3D not read", {}
        return
    entries = legends.entries_for(owner, owners.values())
    labels = _labels(owner)
    looks = {artist: legends.look_of(artist) for artist in labels}
    drawn = set(looks.values())
    groups: dict[tuple[str, ...], list[Columns]] = {}
    for artist, look in looks.items():
        kind, columns = read(artist)
        if len(look.colours) > 1:  # here colour is data
            columns["colour"] = legends.number_colours(look, entries)
        if names := legends.names_of(labels[artist], look, entries, drawn):
            kind += " " + " or ".join(map(quote, names))
        kind += _units(artist, owner)
        groups.setdefault((kind, *columns), []).append(columns)
    for (kind, *_), members in groups.items():
        yield from _gather(kind, members)


def _labels(owner: Any) -> dict[Any, str]:
    """The artists that hold data, each with its label in the code."""
    labels = {a: a.get_label() for a in parts.artists_of(owner)}
    skipped = {*parts.legends_of(owner), *parts.headings_of(owner).values()}
    for artist in labels:  # the layout places a contour's labels
        skipped.update(getattr(artist, "labelTexts", []))
    for box in getattr(owner, "containers", []):
        for artist in labels.keys() & box.get_children():
            labels[artist] = box.get_label()
        if isinstance(box, ErrorbarContainer):  # caps repeat the bars' ends
            skipped.update(box.lines[1])
    return {a: str(label) for a, label in labels.items() if a not in skipped}


def _units(artist: Any, owner: Any) -> str:
    """Says so when positions are shares of the axes, as in `axhline`."""
    if not parts.is_axes(owner) or isinstance(artist, Annotation | AxLine):
        return ""
    used = getattr(artist, "get_data_transform", artist.get_transform)()
    shares = {
        " (x in axes units)": owner.get_yaxis_transform(),
        " (y in axes units)": owner.get_xaxis_transform(),
        " (in axes units)": owner.transAxes,
    }
    return next((name for name in shares if shares[name] is used), "")


def _gather(kind: str, members: list[Columns]) -> Iterator[Fact]:
    """Many like artists, such as the bars of a chart, make one series."""
    sizes = [np.size(next(iter(part.values()), 0)) for part in members]
    most = FEW_SERIES if max(sizes) > 1 else 1
    if len(members) == 1:
        yield kind, members[0]
    elif len(members) <= (FEW_TEXTS if kind.startswith("text") else most):
        for number, columns in enumerate(members, start=1):
            yield f"{kind} {number}", columns
    else:
        merged = {
            key: np.concatenate([flat(part[key]) for part in members])
            for key in members[0]
        }
        lengths = {"lengths": sizes} if max(sizes) > 1 else {}
        yield f"{kind} ×{len(members)}", lengths | merged

"""Names a series as a reader does: by the legend entry that looks like it.

So colours may change freely, but not behind the back of a legend.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from matplotlib.collections import Collection, PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from cvbook.kernel.plotted.parts import is_axes, legends_of


class Look(NamedTuple):
    colours: tuple[int, ...] = ()  # one, or one for each mark
    pattern: object = None  # marker, dashes or hatch
    is_line: bool = False


Entry = tuple[str, Look]


def entries_for(owner: Any, owners: Iterable[Any]) -> list[Entry]:
    return [
        (text.get_text(), look_of(key))
        for other in owners
        if _explains(other, owner)
        for legend in legends_of(other)
        for text, key in zip(
            legend.texts, filter(None, legend.legend_handles), strict=False
        )
    ]


def look_of(artist: Any) -> Look:
    if isinstance(artist, Line2D):
        return _line_look(artist)
    if not isinstance(artist, Patch | Collection):
        return Look()
    if isinstance(artist, Collection) and artist.get_array() is not None:
        return Look()  # coloured only when drawn
    fill, edge = artist.get_facecolor(), artist.get_edgecolor()
    markers = artist.get_paths() if isinstance(artist, PathCollection) else []
    shapes = [np.asarray(marker.vertices).tobytes() for marker in markers[:1]]
    pattern = (artist.get_hatch() or "", *shapes)
    return Look(_colours(fill) or _colours(edge), pattern)


def names_of(
    label: str, look: Look, entries: list[Entry], drawn: set[Look]
) -> list[str]:
    """What the legend calls a series, whatever the code calls it."""
    alike = [
        (text, key)
        for text, key in entries
        if key.colours == look.colours or len(look.colours) != 1
    ]
    exact = [text for text, key in alike if key == look and look.colours]
    # Among entries that fit equally, the label decides. The key of an
    # errorbar is no line, so only its colour can be held against its line.
    unlike = [text for text, key in alike if key.is_line != look.is_line]
    if label in (exact + unlike if exact else dict(alike)):
        return [label]
    if exact or len(look.colours) != 1:
        return exact
    # A key that matches nothing in full, such as a plain Patch for a line,
    # stands for its colour.
    return [text for text, key in alike if key not in drawn]


def number_colours(look: Look, entries: list[Entry]) -> list[int]:
    """Which marks share a colour; the legend's colours count first."""
    known = [colour for _, key in entries for colour in key.colours]
    order = dict.fromkeys([*known, *look.colours])
    numbers = {colour: n for n, colour in enumerate(order, start=1)}
    return [numbers[colour] for colour in look.colours]


def _explains(other: Any, owner: Any) -> bool:
    """Whether a reader would read `owner` by the legends of `other`."""
    if other is owner or not is_axes(other):
        return True
    if not is_axes(owner) or legends_of(owner):
        return False
    shared = (owner.get_shared_x_axes(), owner.get_shared_y_axes())
    return any(group.joined(owner, other) for group in shared)


def _line_look(line: Line2D) -> Look:
    pattern = (str(line.get_marker()), line.get_linestyle())
    if line.get_linestyle() != "None":
        return Look(_colours(line.get_color()), pattern, True)
    face, edge = line.get_markerfacecolor(), line.get_markeredgecolor()
    return Look(_colours(face) or _colours(edge), pattern, True)


def _colours(colours: Any) -> tuple[int, ...]:
    rgba = to_rgba_array(colours)
    if not rgba[:, 3].any():
        return ()
    codes = (255 * rgba[:, :3]).round().astype(int) @ [1 << 16, 1 << 8, 1]
    return tuple(codes.tolist() if np.ptp(codes) else codes[:1].tolist())

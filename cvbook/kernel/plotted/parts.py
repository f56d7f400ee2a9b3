"""Finds a figure's parts. An owner is a figure, a subfigure or an axes."""

from typing import Any

from matplotlib.legend import Legend
from matplotlib.text import Text


def owners_of(figure: Any) -> dict[str, Any]:
    owners = {}
    figures, axes = [figure], list(figure.axes)
    for number, part in enumerate(figures):  # both lists grow on the way
        figures += part.subfigs
        owners[f"subfigure {number}" if number else "figure"] = part
    for number, ax in enumerate(axes, start=1):
        axes += ax.child_axes
        if ax.get_visible():
            kind = "colorbar" if _is_colorbar(ax) else "axes"
            owners[f"{kind} {number}"] = ax
    return owners


def artists_of(owner: Any) -> list[Any]:
    if _is_colorbar(owner):  # its gradient is no data
        return []
    kinds = "lines collections patches images texts tables artists legends"
    found = [a for kind in kinds.split() for a in getattr(owner, kind, [])]
    found.append(getattr(owner, "legend_", None))
    return [a for a in dict.fromkeys(found) if a and a.get_visible()]


def legends_of(owner: Any) -> list[Legend]:
    return [a for a in artists_of(owner) if isinstance(a, Legend)]


def headings_of(owner: Any) -> dict[str, Text]:
    """A figure keeps these among its texts, but the layout places them."""
    names = ("suptitle", "supxlabel", "supylabel")
    return {n: text for n in names if (text := getattr(owner, f"_{n}", None))}


def is_axes(owner: Any) -> bool:
    return hasattr(owner, "xaxis")  # a secondary axis is no `Axes`


def _is_colorbar(owner: Any) -> bool:
    return hasattr(owner, "_colorbar")

"""Titles, axes and legends: all that surrounds the data."""

from collections.abc import Iterator
from typing import Any

from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.category import StrCategoryFormatter, StrCategoryLocator

from cvbook.kernel.plotted.parts import headings_of, is_axes, legends_of
from cvbook.kernel.plotted.wording import Fact

FIXED_TICKS = (ticker.FixedLocator, StrCategoryLocator)
WORDED = (ticker.FixedFormatter, ticker.FuncFormatter, StrCategoryFormatter)


def surround(owner: Any) -> Iterator[Fact]:
    for name, text in headings_of(owner).items():
        yield name, {"": text.get_text()}
    if isinstance(owner, Axes):
        titles = (
            owner.get_title("left"),
            owner.get_title(),
            owner.get_title("right"),
        )
        yield from (("title", {"": title}) for title in titles if title)
    for name in "xy" if is_axes(owner) else "":
        axis = getattr(owner, f"{name}axis")
        if label := axis.get_label_text():
            yield f"{name} label", {"": label}
        if isinstance(owner, Axes):  # a secondary axis follows its parent
            yield from _range(owner, axis, name)
            yield from _ticks(axis, name)
    for legend in legends_of(owner):
        texts = [legend.get_title(), *legend.get_texts()]
        yield "legend", {"": [t.get_text() for t in texts if t.get_text()]}


def _range(ax: Any, axis: Any, name: str) -> Iterator[Fact]:
    if axis.get_scale() != "linear":
        yield f"{name} scale", {"": axis.get_scale()}
    # To keep such an aspect, the layout moves even the author's limits.
    is_stretched = (
        ax.get_adjustable() == "datalim" and ax.get_aspect() != "auto"
    )
    if not (getattr(ax, f"get_autoscale{name}_on")() or is_stretched):
        yield f"{name} limits", {"": axis.get_view_interval()}
    elif axis.get_inverted():
        yield f"{name} inverted", {}


def _ticks(axis: Any, name: str) -> Iterator[Fact]:
    """Only worded ticks: a tick that shows its own number cannot lie."""
    for ticks in (axis.major, axis.minor):
        locator, word = ticks.locator, ticks.formatter
        if isinstance(locator, FIXED_TICKS) and isinstance(word, WORDED):
            places = locator()
            if words := [str(word(at, i)) for i, at in enumerate(places)]:
                yield f"{name} ticks", {"": words, "at": places}

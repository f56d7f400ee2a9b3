"""One style for all the book's figures, and a diagram of folds."""

from collections.abc import Iterable

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from cvutils.guards import Split
from cvutils.language import _
from cvutils.scoring import check_splits

# The Okabe–Ito palette: color-blind readers can tell these colors apart too.
BLUE = "#0072B2"  # an honest estimate; the main series
ORANGE = "#E69F00"  # a wrong or naive estimate; the second series
GREEN = "#009E73"
RED = "#D55E00"
PALE = "#C5DFF0"  # the training set; error bands
GREY = "#767676"
INK = "#222222"  # text; the line of the true value

# On a phone, a wider figure shrinks until its labels cannot be read.
WIDTH = 4.6


def use_book_style() -> None:
    """Turn on the book's style for all the figures that follow.

    Examples
    --------
    >>> import matplotlib.pyplot as plt
    >>> use_book_style()
    >>> plt.rcParams["figure.figsize"]
    [4.6, 3.0]
    """
    mpl.rcParams.update(
        {
            "figure.figsize": (WIDTH, 3.0),
            "figure.constrained_layout.use": True,
            "font.size": 11,
            "axes.titlesize": 11,
            "axes.titlelocation": "left",
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.axisbelow": True,
            "axes.edgecolor": GREY,
            "axes.labelcolor": INK,
            "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, RED]),
            "text.color": INK,
            "xtick.color": INK,
            "ytick.color": INK,
            "grid.color": "#DDDDDD",
            "legend.frameon": False,
            "legend.handlelength": 1.4,
            "legend.columnspacing": 1.2,
            "lines.linewidth": 1.8,
            "hatch.linewidth": 0.7,
        }
    )


def plot_folds(
    splits: Iterable[Split], ax: Axes | None = None, *, legend: bool = True
) -> Axes:
    """Draw a diagram of folds, with one row per split.

    Parameters
    ----------
    splits : iterable of pairs
        The result of `make_folds` or `cv.split(X, y)`.
    ax : Axes, default=None
        Where to draw; by default, on a new figure.
    legend : bool, default=True
        Whether to add a legend above the diagram.

    Returns
    -------
    ax : Axes
        The axes with the diagram.

    Examples
    --------
    >>> plot_folds(make_folds(40, 5)).get_yticks()
    array([1, 2, 3, 4, 5])
    """
    splits = check_splits(splits, None)
    if ax is None:
        ax = plt.subplots(figsize=(WIDTH, 1.2 + 0.28 * len(splits)))[1]
    for row, split in enumerate(splits, start=1):
        for rows, color in zip(split, (PALE, BLUE), strict=True):
            ax.broken_barh(_runs(rows), (row - 0.38, 0.76), color=color, lw=0)
    n_objects = max(part.max() for split in splits for part in split) + 1
    ax.set_xlim(-0.5, n_objects - 0.5)
    ax.set_ylim(len(splits) + 0.6, 0.4)
    ax.set_yticks(range(1, len(splits) + 1))
    ax.set(xlabel=_("observation position"), ylabel=_("split"))
    ax.xaxis.get_major_locator().set_params(integer=True)  # type: ignore
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    if legend:
        parts = [
            Patch(color=PALE, label=_("training")),
            Patch(color=BLUE, label=_("validation")),
        ]
        ax.figure.legend(handles=parts, loc="outside upper center", ncols=2)
    return ax


def _runs(rows: np.ndarray) -> list[tuple[float, float]]:
    """Merge adjacent positions into segments (start, length)."""
    rows = np.unique(rows)
    pieces = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)
    return [(piece[0] - 0.5, len(piece)) for piece in pieces]

"""What a figure plots and says, as lines of text.

Only what the author gave is read, never what the layout or the style made
of it, so the lines are the same before and after the figure is drawn.
"""

from matplotlib.figure import Figure

from cvbook.kernel.plotted.marks import count_marks
from cvbook.kernel.plotted.parts import owners_of
from cvbook.kernel.plotted.series import series
from cvbook.kernel.plotted.surround import surround
from cvbook.kernel.plotted.wording import write

__all__ = ["count_marks", "describe"]


def describe(figure: Figure) -> list[str]:
    """Lines to be compared one by one with `cvbook.run.values.agree`."""
    owners = owners_of(figure)
    return [
        line
        for name, owner in owners.items()
        for head, columns in (*surround(owner), *series(owner, owners))
        for line in write(f"{name} {head}", columns)
    ]

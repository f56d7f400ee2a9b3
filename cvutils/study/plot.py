"""The picture of a study: the scores above, their differences below."""

from typing import TYPE_CHECKING

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cvutils.jackknife import Estimate
from cvutils.language import _
from cvutils.plots import BLUE, GREY, INK, WIDTH
from cvutils.study.inputs import BASELINE
from cvutils.study.report import list_leads, list_scores, name_metric

if TYPE_CHECKING:
    from cvutils.study.result import Study

LONGEST = 56  # characters in a label


def draw(study: "Study") -> Figure:
    scores, leads = list_scores(study), list_leads(study)
    figure, (above, below) = plt.subplots(
        2,
        figsize=(WIDTH, 1.2 + 0.42 * (len(scores) + len(leads))),
        height_ratios=[len(scores), len(leads)],
    )
    _draw_intervals(above, scores, name_metric(study))
    _draw_intervals(below, leads, _("lead"))
    below.axvline(0, color=INK, linestyle="--", linewidth=1)
    figure.set_layout_engine("constrained", hspace=0.08)
    return figure


def _draw_intervals(ax: Axes, lines: dict[str, Estimate], label: str) -> None:
    for row, (name, (value, low, high)) in enumerate(lines.items()):
        color = GREY if name == BASELINE else BLUE
        ax.axhline(row, color=GREY, linewidth=0.4, linestyle=":")
        ax.plot([low, high], [row, row], color=color)
        ax.plot(value, row, "o", color=color)
        remark = ": " + _("no interval") if np.isnan(low) else ""
        # Above the line, where a long name takes no room from the axis.
        ax.text(
            0.01,
            row - 0.2,
            _shorten(name, LONGEST - len(remark)) + remark,
            transform=ax.get_yaxis_transform(),
            size="small",
            bbox={"facecolor": "white", "linewidth": 0, "pad": 0},
            parse_math=False,  # two dollar signs in a name are not a formula
        )
    ax.set(ylim=(len(lines) - 0.6, -0.75), yticks=[], xlabel=label)
    ax.spines[["left", "top", "right"]].set_visible(False)
    ax.locator_params(axis="x", nbins=5)


def _shorten(text: str, limit: int) -> str:
    half = limit // 2
    return text if len(text) <= limit else f"{text[:half]}…{text[-half:]}"

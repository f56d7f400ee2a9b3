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


def draw(study: "Study") -> Figure:
    scores, leads = list_scores(study), list_leads(study)
    figure, (above, below) = plt.subplots(
        2,
        figsize=(WIDTH, 1.5 + 0.32 * (len(scores) + len(leads))),
        height_ratios=[len(scores), len(leads)],
        layout="constrained",
    )
    _draw_intervals(above, scores, name_metric(study))
    _draw_intervals(below, leads, _("lead"))
    below.axvline(0, color=INK, linestyle="--", linewidth=1)
    return figure


def _draw_intervals(ax: Axes, lines: dict[str, Estimate], label: str) -> None:
    for row, (name, (value, low, high)) in enumerate(lines.items()):
        color = GREY if name == BASELINE else BLUE
        ax.plot([low, high], [row, row], color=color)
        ax.plot(value, row, "o", color=color)
        if np.isnan(low):
            ax.annotate(
                _("no interval"),
                (value, row),
                (0, 5),
                textcoords="offset points",
                ha="center",
                size="small",
            )
    # A name is the reader's text, and two dollar signs do not make it math.
    ax.set_yticks(range(len(lines)), list(lines), parse_math=False)
    ax.set(ylim=(len(lines) - 0.5, -0.7), xlabel=label)
    ax.tick_params(axis="y", length=0)
    ax.locator_params(axis="x", nbins=4)

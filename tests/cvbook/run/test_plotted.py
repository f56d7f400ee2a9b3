import io

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.offsetbox import AnchoredText
from matplotlib.patches import Circle, FancyBboxPatch, Patch
from sklearn import metrics

from cvbook.kernel.plotted import count_marks, describe
from cvbook.run.values import agree
from cvutils.plots import plot_folds

pytestmark = pytest.mark.thorough

X = np.arange(4)
Y = np.array([0.81, 0.84, 0.79, 0.9])
LONG = np.random.default_rng(0).normal(size=20_000)
NUDGED = LONG + 0.001 * (np.arange(LONG.size) == 777)
DAYS = np.datetime64("2024-01-01") + X


def drawn(draw, value):
    figure = Figure()
    draw(figure.subplots(), value)
    return figure


def same(old, new):
    return len(old) == len(new) and all(map(agree, old, new))


def keyed(ax, series, keys="rb"):
    """Two series under a figure's legend that is made by hand."""
    ax.bar(0, 1, color=series[0])
    ax.plot(X, Y, color=series[1])
    handles = [Patch(color=colour) for colour in keys]
    ax.figure.legend(handles, ["train", "test"])


def labelled(ax, labels="ab", colours="rb"):
    ax.plot(X, Y, color=colours[0], label=labels[0])
    ax.errorbar(X, 2 * Y, Y, color=colours[1], label=labels[1])
    ax.legend()


def placed(ax, words):
    for place, word in enumerate(words):
        ax.text(place, 0, word)


def handed(ax, order, draw, *styles):
    """Two series, handed to their legend in the given order."""
    keys = [draw(ax, X, n * Y, **style) for n, style in enumerate(styles, 1)]
    ax.legend([np.ravel(keys[n])[0] for n in order], ["a", "b"])


def swapped(draw, *styles):
    return lambda ax, v: handed(ax, v, draw, *styles), (0, 1), (1, 0)


def repainted(ax, colours):
    labelled(ax)
    for line, colour in zip(ax.lines, colours, strict=True):
        line.set_color(colour)


def styled(ax, style):
    with mpl.rc_context(style):
        labelled(ax)
        ax.set_title("a")
        ax.annotate("a", (0, 1), (len(style), 0), textcoords="offset points")


def frame(values):
    return pd.DataFrame({"a": values, "b": X}, index=pd.to_datetime(DAYS))


# Each draws the four values that it is given.
KINDS = {
    "plot": lambda ax, v: ax.plot(X, v),
    "dates": lambda ax, v: (ax.bar(DAYS, v), ax.text(DAYS[0], 0, "a")),
    "categories": lambda ax, v: (
        ax.bar(list("abcd"), v),
        ax.text("a", 0, "a"),
    ),
    "scatter": lambda ax, v: ax.scatter(v, X),
    "scatter c": lambda ax, v: (ax.scatter(X, X, c=v, label="a"), ax.legend()),
    "scatter s": lambda ax, v: ax.scatter(X, X, s=v),
    "barh": lambda ax, v: ax.bar_label(ax.barh(X, v)),
    "hist": lambda ax, v: ax.hist(X, weights=v),
    "stairs": lambda ax, v: ax.stairs(v),
    "step": lambda ax, v: ax.step(X, v),
    "fill_between": lambda ax, v: ax.fill_between(X, v, 1),
    "errorbar": lambda ax, v: ax.errorbar(X, X, v, capsize=2),
    "hlines": lambda ax, v: ax.hlines(X, 0, v),
    "axhline": lambda ax, v: ax.axhline(v[0]),
    "axvspan": lambda ax, v: ax.axvspan(0, v[0]),
    "axline": lambda ax, v: ax.axline((0, 0), slope=v[0]),
    "broken_barh": lambda ax, v: ax.broken_barh(np.c_[X, v], (0, 1)),
    "boxplot": lambda ax, v: ax.boxplot(np.c_[v[:2], v[2:]]),
    "colorbar": lambda ax, v: ax.figure.colorbar(ax.imshow(v.reshape(2, 2))),
    "pcolormesh": lambda ax, v: ax.pcolormesh(v.reshape(2, 2)),
    "contour": lambda ax, v: ax.contour(v.reshape(2, 2), [0.825]),
    "quiver": lambda ax, v: ax.quiver(X, X, v, v),
    "pie": lambda ax, v: ax.pie(v, labels=list("abcd")),
    "patch": lambda ax, v: ax.add_patch(Circle((0, 0), v[0])),
    "annotate": lambda ax, v: ax.annotate("a", v[:2], v[2:], arrowprops={}),
    "many lines": lambda ax, v: ax.plot(np.outer(v, range(30))),
    "twin": lambda ax, v: ax.twinx().plot(v),
    "secondary": lambda ax, v: (ax.plot(v), ax.secondary_xaxis("top")),
    "inset": lambda ax, v: ax.inset_axes((0, 0, 0.5, 0.5)).plot(v),
    "subfigure": lambda ax, v: ax.figure.subfigures(2)[1].text(*v[:2], "a"),
    "rounded box": lambda ax, v: ax.add_patch(FancyBboxPatch(v[:2], 1, 1)),
    "mixed units": lambda ax, v: (
        ax.plot(DAYS, X),
        ax.annotate("a", (DAYS[0], v[0]), xycoords=("data", "axes fraction")),
    ),
    "mapped lines": lambda ax, v: ax.add_collection(
        LineCollection(np.ones((4, 2, 2)), array=v)
    ),
    "table": lambda ax, v: ax.table([v]),
    "anchored": lambda ax, v: ax.add_artist(AnchoredText(v[0], "center")),
    "violin": lambda ax, v: ax.violinplot(v[:3]),
    "polar": lambda ax, v: ax.figure.add_subplot(polar=True).plot(v),
    "pandas line": lambda ax, v: frame(v).plot(ax=ax, secondary_y="b"),
    "pandas bar": lambda ax, v: frame(v).plot.bar(ax=ax, stacked=True),
    "pandas area": lambda ax, v: frame(v).plot.area(ax=ax),
    "roc": lambda ax, v: metrics.RocCurveDisplay.from_predictions(
        X % 2, v, ax=ax, plot_chance_level=True
    ),
    "confusion": lambda ax, v: metrics.ConfusionMatrixDisplay(
        v.reshape(2, 2)
    ).plot(ax=ax),
}
MUST_CHANGE = {
    **{name: (draw, Y, Y[::-1]) for name, draw in KINDS.items()},
    "x for y": (lambda ax, v: ax.plot(*v), (X, Y), (Y, X)),
    "one point": (lambda ax, v: ax.plot(v), LONG, NUDGED),
    "order": (lambda ax, v: ax.plot(v), LONG, LONG[::-1]),
    "tiny": (lambda ax, v: ax.plot(v), Y * 1e-6, Y[::-1] * 1e-6),
    "small on log": (lambda ax, v: ax.semilogy([v, 1]), 1e-6, 1e-7),
    "mask": (lambda ax, v: ax.plot(np.ma.array(Y, mask=v == X)), 0, 1),
    "title": (lambda ax, v: ax.set_title(v, loc="left"), "a", "b"),
    "xlabel": (lambda ax, v: ax.set_xlabel(v), "a", "b"),
    "supylabel": (lambda ax, v: ax.figure.supylabel(v), "a", "b"),
    "ticks": (lambda ax, v: ax.set_xticks([0, 1], list(v)), "ab", "ba"),
    "category": (lambda ax, v: ax.bar(list(v), [1, 2]), "ab", "ba"),
    "texts": (placed, "ab", "ba"),
    "many texts": (placed, "abcdefghijkl", "abcdefghijlk"),
    "legend": (labelled, "ab", "ba"),
    "colours under a fixed legend": (keyed, "rb", "br"),
    "colours after the legend": (repainted, "rb", "br"),
    "keys by colour": swapped(Axes.plot, {"mfc": "w"}, {"mfc": "w"}),
    "keys by dashes": swapped(Axes.plot, {"c": "k"}, {"c": "k", "ls": ":"}),
    "keys against labels": swapped(
        Axes.plot,
        {"c": "k", "label": "a"},
        {"c": "k", "ls": ":", "label": "b"},
    ),
    "keys by marker": swapped(
        Axes.scatter, {"c": "k"}, {"c": "k", "marker": "s"}
    ),
    "keys by hatch": swapped(
        Axes.bar, {"color": "k"}, {"color": "k", "hatch": "/"}
    ),
    "training for validation": (
        lambda ax, v: plot_folds([v], ax),
        (X[:2], X[2:]),
        (X[2:], X[:2]),
    ),
    "axis titles": (
        lambda ax, v: ax.set(xlabel=v[0], ylabel=v[1]),
        "ab",
        "ba",
    ),
    "huge": (lambda ax, v: ax.plot(v), Y * 1e12, Y[::-1] * 1e12),
    "point colours": (
        lambda ax, v: ax.scatter(X, Y, c=list(v)),
        "rrbb",
        "rbrb",
    ),
    "scale": (lambda ax, v: ax.set_yscale(v), "linear", "log"),
    "inverted": (lambda ax, v: ax.yaxis.set_inverted(v), False, True),
    "limits": (lambda ax, v: ax.set_xlim(0, v), 1, 2),
}
MUST_NOT_CHANGE = {
    "colour": (lambda ax, v: labelled(ax, colours=v), "rb", "br"),
    "colour made shared": (lambda ax, v: labelled(ax, colours=v), "rb", "gg"),
    "colours with their keys": (lambda ax, v: keyed(ax, v, v), "rb", "bg"),
    "bar colours": (lambda ax, v: ax.bar(X, Y, color=list(v)), "r", "rgbk"),
    "hatch": (lambda ax, v: ax.bar(X, Y, hatch=v), None, "//"),
    "width": (lambda ax, v: ax.plot(Y, lw=v, alpha=1 / v), 1, 2),
    "marker size": (lambda ax, v: ax.scatter(X, Y, s=v), 10, 20),
    "font": (styled, {}, {"font.family": "serif", "font.size": 20}),
    "colour map": (lambda ax, v: ax.imshow([Y], cmap=v), "gray", "viridis"),
    "label that is not shown": (lambda ax, v: ax.plot(Y, label=v), "a", "b"),
    "huge with noise": (lambda ax, v: ax.plot(LONG * v), 1e12, 1e12 + 1),
    "zero with noise": (lambda ax, v: ax.plot(LONG * v), 0, 1e-12),
    "noise": (lambda ax, v: ax.plot(LONG + v), 0, 1e-12),
    "rounding": (lambda ax, v: ax.plot([0.12345 + v]), -1e-12, 1e-12),
    "nearly whole": (lambda ax, v: ax.plot(X + v), 0, -1e-13),
    "nearly tiny": (lambda ax, v: ax.plot([0.001 + v]), -1e-15, 1e-15),
}


@pytest.mark.parametrize("case", MUST_CHANGE)
def test_must_change(case):
    draw, *values = MUST_CHANGE[case]
    assert not same(*(describe(drawn(draw, value)) for value in values))


@pytest.mark.parametrize("case", MUST_NOT_CHANGE)
def test_must_not_change(case):
    draw, *values = MUST_NOT_CHANGE[case]
    assert same(*(describe(drawn(draw, value)) for value in values))


@pytest.mark.parametrize("kind", KINDS)
def test_size_font_and_drawing_change_nothing(kind):
    style = {"figure.figsize": (3, 2), "figure.dpi": 50, "font.size": 6}
    with mpl.rc_context(style):
        figure = drawn(KINDS[kind], Y)
        figure.draw_without_rendering()
    assert describe(figure) == describe(drawn(KINDS[kind], Y))


@pytest.mark.parametrize("kind", KINDS)
def test_describing_leaves_the_picture_as_it_was(kind):
    pictures = []
    for looks in ([describe, count_marks], []):
        figure, picture = drawn(KINDS[kind], Y), io.BytesIO()
        for look_at in looks:
            look_at(figure)
        figure.savefig(picture, format="raw", dpi=30)
        pictures.append(picture.getvalue())
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("size", [9, 1000, 1_000_000])
def test_a_series_of_any_length_forgives_a_solvers_noise(size):
    values, noise = np.random.default_rng(0).normal(size=(2, size))
    exact, *noisy = (
        describe(drawn(Axes.plot, values + shift))
        for shift in (0, 1e-7 * noise, 1e-7)
    )
    assert all(same(exact, lines) for lines in noisy)


def test_3d_data_is_said_to_be_unread():
    figure = Figure()
    figure.add_subplot(projection="3d").scatter(X, Y, Y)
    assert describe(figure) == ["axes 1 data in 3D not read"]


def test_the_lines_read_well():
    figure = Figure()
    ax = figure.subplots()
    ax.plot([-1e-7, 0.5, np.nan, np.inf], label="K-Fold")
    ax.plot(np.arange(100), np.full(100, 0.25), "o")
    ax.add_artist(Artist())
    ax.set(xlabel="fold\nnumber", xlim=(0, 3))
    ax.legend()
    assert describe(figure) == [
        r'axes 1 x label: "fold\nnumber"',
        "axes 1 x limits: 0 3",
        'axes 1 legend: "K-Fold"',
        'axes 1 line "K-Fold": x 0 1 2 3; y 0.0000 0.5000 nan inf',
        "axes 1 points: x 100 values in [0, 99], check -430.4543",
        "axes 1 points: y 0.2500 ×100",
        "axes 1 Artist not read",
    ]


@pytest.mark.parametrize(
    ("draw", "expected"),
    [
        (lambda ax, v: ax.scatter(v, v), LONG.size),
        (lambda ax, v: ax.scatter(*np.zeros((2, 10**6))), 10**6),
        (lambda ax, v: ax.scatter(v, v, rasterized=True), 0),
        (lambda ax, v: (ax.plot(v, "o"), ax.set_rasterization_zorder(9)), 0),
        (lambda ax, v: ax.plot(v), 1),
        (lambda ax, v: ax.plot(v, "o"), LONG.size),
        (lambda ax, v: ax.pcolormesh(v.reshape(100, -1)), LONG.size),
        (lambda ax, v: ax.imshow(v.reshape(100, -1)), 0),
        (lambda ax, v: ax.hist(v, 7), 7),
    ],
)
def test_count_marks(draw, expected):
    assert count_marks(drawn(draw, LONG)) == expected

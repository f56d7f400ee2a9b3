"""Reads one artist: its kind and its data."""

from typing import Any

import numpy as np
from matplotlib import collections, patches
from matplotlib.contour import ContourSet
from matplotlib.image import AxesImage
from matplotlib.lines import AxLine, Line2D
from matplotlib.offsetbox import AnchoredText
from matplotlib.quiver import Quiver
from matplotlib.table import Table
from matplotlib.text import Annotation, Text

from cvbook.kernel.plotted.wording import NOISE, Columns, Fact, flat

# Four decimals would lose such values, which a logarithmic axis shows well.
# The bound is odd so that no round number sits on it.
SMALL_ON_LOG = 0.000937


def read(artist: Any) -> Fact:
    match artist:
        case AxLine():
            second = artist.get_xy2()
            towards = artist.get_slope() if second is None else second
            return "axline", {"through": artist.get_xy1(), "and": towards}
        case Line2D():
            kind = artist.get_drawstyle().replace("default", "line")
            kind = "points" if artist.get_linestyle() == "None" else kind
            return kind, _xy(artist, artist.get_xydata())
        case Text():
            return _read_text(artist)
        case AnchoredText():
            return "text", {"": artist.txt.get_text()}
        case Table():
            cells = sorted(artist.get_celld().items())
            return "table", {"": [c.get_text().get_text() for _, c in cells]}
        case patches.Patch():
            return _read_patch(artist)
        case AxesImage():
            shape = np.asarray(artist.get_array()).shape
            place = {"shape": shape, "extent": artist.get_extent()}
            return f"image ({artist.origin} origin)", place | _mapped(artist)
        case collections.Collection():
            kind, columns = _read_collection(artist)
            return kind, columns | _mapped(artist)
    return f"{type(artist).__name__} not read", {}


def _read_text(text: Text) -> Fact:
    columns: Columns = {"": text.get_text()} if text.get_text() else {}
    if not isinstance(text, Annotation):
        return "text", columns | _place(text, text.get_position(), "data")
    columns |= _place(text, text.xy, text.xycoords)
    start = _place(text, text.xyann, text.anncoords)
    if text.arrow_patch or text.xyann != tuple(text.xy):
        columns |= {f"from {key}": value for key, value in start.items()}
    return "text" if text.get_text() else "arrow", columns


def _place(text: Text, point: Any, system: Any) -> Columns:
    systems = system if isinstance(system, tuple) else (system, system)
    columns = {}
    for name, value, units in zip("xy", point, systems, strict=True):
        if units == "data":  # may be a date or a category
            columns[name] = getattr(text, f"convert_{name}units")(value)
        elif not str(units).endswith(("points", "pixels", "fontsize")):
            columns[name] = value  # those three are typography
    return columns


def _read_patch(patch: patches.Patch) -> Fact:
    match patch:
        case patches.Rectangle() | patches.FancyBboxPatch():
            keys = ("x", "y", "width", "height")
            return "box", dict(zip(keys, patch.get_bbox().bounds, strict=True))
        case patches.Wedge():
            angles = {"from": patch.theta1, "to": patch.theta2, "r": patch.r}
            return "wedge", angles | _xy(patch, patch.center)
        case patches.ConnectionPatch():
            return "arrow", _xy(patch, [patch.xy1, patch.xy2])
        case patches.FancyArrowPatch():  # its path is in pixels
            ends = getattr(patch, "_posA_posB", None) or []
            return "arrow", _xy(patch, ends)
        case patches.StepPatch():
            values, edges, base = patch.get_data()
            steps = {"values": values, "edges": edges, "base": base}
            return f"{patch.orientation} stairs", steps
    outline = patch.get_patch_transform().transform(patch.get_path().vertices)
    return type(patch).__name__.lower(), _xy(patch, outline)


def _read_collection(artist: Any) -> Fact:
    offsets = _xy(artist, artist.get_offsets())
    match artist:
        case collections.QuadMesh():
            return "mesh", _xy(artist, artist.get_coordinates())
        case Quiver():
            return "arrows", offsets | {"u": artist.U, "v": artist.V}
        case ContourSet() if artist.labelTexts:  # the layout cut its lines
            return "labelled contour", {"levels": artist.levels}
        case collections.PathCollection():
            if len(artist.get_sizes()) > 1:  # one size for all is only style
                offsets["size"] = artist.get_sizes()
            return "scatter", offsets
    paths = [path.vertices for path in artist.get_paths()]
    columns = _xy(artist, np.concatenate([np.empty((0, 2)), *paths]))
    if len(artist.get_offsets()) > 1:
        columns |= {f"at {key}": value for key, value in offsets.items()}
    if isinstance(artist, ContourSet):
        return "contour", columns | {"levels": artist.levels}
    is_lines = isinstance(artist, collections.LineCollection)
    return "segments" if is_lines else "areas", columns


def _mapped(artist: Any) -> Columns:
    """The values that an artist shows by colour, and their scale."""
    if artist.get_array() is None or isinstance(artist, ContourSet):
        return {}
    values = flat(artist.get_array())
    finite = values[np.isfinite(values)]
    if not finite.size:
        return {"values": values}
    low, high = artist.get_clim()  # drawing fills in a missing one
    limits = (
        finite.min() if low is None else low,
        finite.max() if high is None else high,
    )
    return {"values": values, type(artist.norm).__name__: limits}


def _xy(artist: Any, points: Any) -> Columns:
    columns = {}
    for name, values in zip("xy", flat(points).reshape(-1, 2).T, strict=True):
        axis = getattr(artist.axes, f"{name}axis", None)
        is_log = axis and axis.get_scale() == "log"
        if is_log and ((values > NOISE) & (values < SMALL_ON_LOG)).any():
            columns[f"log10 {name}"] = np.log10(values.clip(NOISE))
        else:
            columns[name] = values
    return columns

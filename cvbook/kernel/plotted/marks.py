"""Counts a figure's marks without drawing it."""

from typing import Any

import numpy as np
from matplotlib.collections import Collection, QuadMesh
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

from cvbook.kernel.plotted.parts import artists_of, owners_of


def count_marks(figure: Figure) -> int:
    """How many separate vector shapes an SVG would hold for the data."""
    return sum(
        _marks(artist)
        for owner in owners_of(figure).values()
        for artist in artists_of(owner)
        if not _is_raster(artist, owner)
    )


def _is_raster(artist: Any, owner: Any) -> bool:
    below = getattr(owner, "get_rasterization_zorder", lambda: None)()
    is_below = below is not None and artist.get_zorder() < below
    return bool(is_below or artist.get_rasterized() or owner.get_rasterized())


def _marks(artist: Any) -> int:
    match artist:
        case Line2D():
            strokes = int(artist.get_linestyle() != "None")
            if str(artist.get_marker()).strip() in ("None", "none", ""):
                return strokes
            points = np.isfinite(artist.get_xydata()).all(axis=1).sum()
            return strokes + int(points)
        case QuadMesh():  # asking for its paths would build them
            return np.asarray(artist.get_coordinates())[1:, 1:, 0].size
        case Collection():
            offsets = np.asarray(artist.get_offsets())
            return max(len(artist.get_paths()), len(offsets))
    return int(isinstance(artist, Patch | Text))

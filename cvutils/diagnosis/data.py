"""All that can be learned about the observations once, before the splits."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from cvutils.diagnosis import columns, copies, table, wording
from cvutils.diagnosis.neighbours import Neighbours, find_neighbours
from cvutils.diagnosis.order import are_chained
from cvutils.language import _
from cvutils.scoring import count_rows
from cvutils.times import read_times


@dataclass
class Data:
    """Facts about the observations; None means a check is skipped."""

    n_objects: int | None
    twins: list[copies.Copies] = field(default_factory=list)
    neighbours: Neighbours | None = None
    is_chained: bool = False
    classes: columns.Categories | None = None
    groups: columns.Categories | None = None
    times: np.ndarray | None = None
    checked: list[str] = field(default_factory=lambda: ["overlap"])
    unchecked: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_data(X: Any, y: Any, groups: Any, times: Any) -> Data:
    """Read the arguments and record which checks they make possible."""
    data = Data(_count_objects(X=X, y=y, groups=groups, times=times))
    for values, read, absent in [
        (X, _read_features, "no_X"),
        (y, _read_classes, "no_y"),
        (groups, _read_groups, "no_groups"),
        (times, _read_times, "no_times"),
    ]:
        if values is None:
            data.unchecked.append(absent)
        else:
            read(data, values)
    return data


def _count_objects(**arguments: Any) -> int | None:
    sizes = {
        name: count_rows(name, values)
        for name, values in arguments.items()
        if values is not None
    }
    listed = ", ".join(f"{name}: {size}" for name, size in sizes.items())
    if len(set(sizes.values())) > 1:
        raise ValueError(
            _(
                "The numbers of observations must be equal, but they differ "
                "({sizes}). Check that the data were filtered in the same way."
            ).format(sizes=listed)
        )
    if 0 in sizes.values():
        raise ValueError(
            _(
                "The data have no observations ({sizes}). Pass the same data "
                "that the splits were built from."
            ).format(sizes=listed)
        )
    return next(iter(sizes.values()), None)


def _read_features(data: Data, X: Any) -> None:
    if table.is_wide_sparse(X):
        data.twins = copies.find_sparse_copies(table.read_sparse(X))
    else:
        features = table.read_columns(X)
        ids = copies.find_ids(features)
        data.twins = copies.find_copies(features, ids)
        data.neighbours = find_neighbours(copies.without(features, ids))
        data.is_chained = are_chained(features)
    if doubted := [way.ignored for way in data.twins if way.in_doubt]:
        names = wording.quote(doubted[0])
        data.notes.append(wording.NOTES["same_but_id"].format(columns=names))
    if any(way.by_chance for way in data.twins):
        data.unchecked.append("coarse")
    else:
        data.checked.append("copies")
    if data.neighbours is None:
        data.unchecked.append("no_measurements")
    else:
        data.checked.append("neighbours")


def _read_classes(data: Data, y: Any) -> None:
    data.classes = columns.read_classes(y)
    if data.classes is None:
        data.unchecked.append("regression")
        return
    data.checked.append("classes")
    _note_namesakes(data, data.classes, "class_namesakes")


def _read_groups(data: Data, groups: Any) -> None:
    written = columns.read_groups(groups)
    _note_namesakes(data, written, "group_namesakes")
    joined = columns.join_padded(written)
    if len(joined.names) == len(joined.codes):
        data.notes.append(wording.NOTES["single_groups"])
        data.unchecked.append("single_groups")
    else:
        data.groups = joined
        data.checked.append("groups")


def _note_namesakes(data: Data, names: columns.Categories, key: str) -> None:
    if pair := columns.find_namesakes(names):
        data.notes.append(
            wording.NOTES[key].format(first=pair[0], second=pair[1])
        )


def _read_times(data: Data, times: Any) -> None:
    data.times = read_times(times)
    data.checked.append("times")

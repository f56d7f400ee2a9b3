"""All that can be learned about the observations once, before the splits."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from cvutils.delays import add_delay
from cvutils.diagnosis import columns, copies, labels, table, wording
from cvutils.diagnosis.markers import Marker, find_markers
from cvutils.diagnosis.neighbours import Neighbors, find_neighbors
from cvutils.diagnosis.order import are_chained
from cvutils.diagnosis.spaces import find_spaces
from cvutils.diagnosis.texts import group_texts
from cvutils.language import _
from cvutils.scoring import count_rows
from cvutils.times import read_times


@dataclass
class Data:
    """Facts about the observations; None means a check is skipped."""

    n_objects: int | None
    twins: list[copies.Copies] = field(default_factory=list)
    neighbors: list[Neighbors] = field(default_factory=list)
    texts: np.ndarray | None = None
    markers: list[Marker] = field(default_factory=list)
    is_chained: bool = False
    classes: columns.Categories | None = None
    target: np.ndarray | None = None
    groups: columns.Categories | None = None
    times: np.ndarray | None = None
    label_times: np.ndarray | None = None
    checked: list[str] = field(default_factory=lambda: ["overlap"])
    unchecked: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def is_structured(self) -> bool:
        """Named groups or times explain why some rows are alike."""
        return self.groups is not None or self.times is not None


def read_data(X: Any, y: Any, groups: Any, times: Any, delay: Any) -> Data:
    """Read the arguments and record which checks they make possible."""
    data = Data(count_objects(X=X, y=y, groups=groups, times=times))
    for values, read, absent in [
        (y, _read_classes, "no_y"),
        (groups, _read_groups, "no_groups"),
        (times, _read_times, "no_times"),
        (X, _read_features, "no_X"),  # last: its checks use the others
    ]:
        if values is None:
            data.unchecked.append(absent)
        else:
            read(data, values)
    if delay is not None:
        _read_delay(data, delay, times)
    return data


def count_objects(**arguments: Any) -> int | None:
    """Return the number of rows, which all the arguments must share."""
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
        _read_table(data, table.read_columns(X))
    if doubted := [way.ignored for way in data.twins if way.in_doubt]:
        data.notes.append(wording.name_columns("same_but_id", doubted[0]))
    is_coarse = any(way.by_chance for way in data.twins)
    if is_coarse and not any(way.is_sure for way in data.twins):
        data.unchecked.append("coarse")
    else:
        data.checked.append("copies")
    if data.neighbors or data.texts is not None:
        data.checked.append("neighbours")
    else:
        data.unchecked.append("no_measurements")


def _read_table(data: Data, features: list[table.Column]) -> None:
    ids = copies.find_ids(features)
    data.twins = copies.find_copies(features, ids, data.classes)
    spaces = find_spaces(copies.without(features, ids))
    data.neighbors = list(map(find_neighbors, spaces))
    data.texts = group_texts(features)
    if not data.is_structured:
        data.is_chained = are_chained(features)
        data.markers = find_markers(features)
    _note_leaks(data, features)


def _note_leaks(data: Data, features: list[table.Column]) -> None:
    if data.classes is not None:
        found = labels.find_class_leaks(features, data.classes, data.groups)
    elif data.target is not None:
        has_times = data.times is not None
        found = labels.find_target_leaks(features, data.target, has_times)
    else:
        return
    names: dict[str, list[Any]] = {}
    for key, name in found:
        names.setdefault(key, []).append(name)
    data.notes += [wording.name_columns(*item) for item in names.items()]


def _read_classes(data: Data, y: Any) -> None:
    data.classes = columns.read_classes(y)
    if data.classes is None:
        data.target = columns.read_target(y)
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


def _read_delay(data: Data, delay: Any, times: Any) -> None:
    if data.times is None:
        raise ValueError(
            _(
                "delay is counted from each observation's time, so it needs "
                "times. Pass times too, or leave delay out."
            )
        )
    data.label_times = add_delay(data.times, delay, times)
    data.checked.append("delay")

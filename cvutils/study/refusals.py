"""Models whose hidden splits cannot be made safe, and the way out for each."""

from collections.abc import Iterator, Mapping
from typing import Any

from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import StackingClassifier, StackingRegressor
from sklearn.frozen import FrozenEstimator
from sklearn.preprocessing import TargetEncoder

from cvutils.language import N_, _
from cvutils.study.inputs import Rows

STACKS = (StackingClassifier, StackingRegressor)
SWITCHES = ("early_stopping", "n_iter_no_change", "probability")
STOPS_ABOVE = 10_000  # rows, if early_stopping is "auto"

TRAINED = N_(
    "It is already trained, perhaps on these very rows. Pass it untrained. If "
    "it was trained on other data, apply it to X beforehand, or score its "
    "answers with compare_answers."
)
STOPPING = N_(
    "Its early stopping holds out random rows. Turn it off "
    "(early_stopping=False, or n_iter_no_change=None), and tune the number of "
    "rounds with GridSearchCV."
)
PROBABILITY = N_(
    "With probability=True it calibrates itself on random rows. Drop that, "
    "and wrap it in CalibratedClassifierCV."
)
STACK_IN_TIME = N_(
    "A stack needs a held-out prediction for every row, and the earliest rows "
    "have no past. Use VotingClassifier or VotingRegressor."
)
ENCODER_IN_TIME = N_(
    "It encodes earlier rows by later labels. Use OneHotEncoder, or a feature "
    "that averages only the labels known by then."
)
CALIBRATION_IN_TIME = N_(
    "With ensemble=False it needs a held-out prediction for every row, and "
    "the earliest rows have no past. Set ensemble=True."
)
STACK_INSIDE = N_(
    "Inside another split, a stack is not told which rows it has. Put the "
    "search or the calibration inside the stack, around each of its models."
)
RESAMPLED = N_(
    "It resamples the rows before a step that splits them. Put the search or "
    "the calibration around the whole pipeline."
)
IN_GRID = N_(
    "Its grid holds a model or a setting that makes splits of its own. Make "
    "that a separate model, or a fixed step of the pipeline."
)


def find_parts(model: Any) -> dict[str, Any]:
    """Return the model and every estimator in it, by their prefixes."""
    parts = {"": model}
    for path, value in model.get_params().items():
        if _is_estimator(value):
            parts[f"{path}__"] = value
    return dict(sorted(parts.items()))


def _is_estimator(value: Any) -> bool:
    return hasattr(value, "get_params") and not isinstance(value, type)


def refuse_unsafe(models: dict[str, Any], rows: Rows) -> None:
    parts = [(n, p) for n in models for p in find_parts(models[n]).values()]
    for name, part in parts:
        if reason := next(_find_reasons(part, rows), None):
            raise ValueError(
                _(
                    "The model “{name}” cannot be evaluated safely, because "
                    "of {part}. {reason}"
                ).format(name=name, part=type(part).__name__, reason=_(reason))
            )


def _find_reasons(part: Any, rows: Rows) -> Iterator[str]:
    settings = part.get_params(deep=False)
    is_prefit = isinstance(settings.get("cv"), str) or settings.get("prefit")
    if isinstance(part, FrozenEstimator) or is_prefit:
        yield TRAINED
    if any(_is_unsafe(part, *choice, rows) for choice in _list_grid(settings)):
        yield IN_GRID
    if not rows.are_related:
        return
    if _stops_early(settings, len(rows.y)):
        yield STOPPING
    if settings.get("probability") is True:
        yield PROBABILITY
    steps = [step[1] for step in settings.get("steps", [])]
    for position, step in enumerate(steps):
        if hasattr(step, "fit_resample") and any(
            map(_has_cv, steps[position:])
        ):
            yield RESAMPLED
    inside = list(find_parts(part).values())[1:]
    if rows.dates is not None:
        yield from _find_partitions(part)
    elif "cv" in settings and any(isinstance(p, STACKS) for p in inside):
        yield STACK_INSIDE


def _stops_early(settings: dict[str, Any], n_rows: int) -> bool:
    stops = settings.get("early_stopping", settings.get("n_iter_no_change"))
    if stops == "auto":
        stops = n_rows > STOPS_ABOVE
    return bool(stops and settings.get("validation_fraction"))


def _find_partitions(part: Any) -> Iterator[str]:
    """These validate every row once, which forward splits cannot do."""
    if isinstance(part, STACKS):
        yield STACK_IN_TIME
    if isinstance(part, TargetEncoder):
        yield ENCODER_IN_TIME
    if isinstance(part, CalibratedClassifierCV) and part.ensemble is False:
        yield CALIBRATION_IN_TIME


def _list_grid(settings: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    grids = settings.get("param_grid", settings.get("param_distributions", []))
    for grid in [grids] if isinstance(grids, Mapping) else grids:
        for path, values in grid.items():
            for value in [None] if hasattr(values, "rvs") else values:
                yield path, value


def _is_unsafe(search: Any, path: str, value: Any, rows: Rows) -> bool:
    """A search sets its candidates after we have set their splits."""
    parts = find_parts(value).values() if _is_estimator(value) else []
    if any(any(_find_reasons(part, rows)) for part in parts):
        return True
    setting = path.rpartition("__")[2]
    if setting == "ensemble":
        return rows.dates is not None and value is False
    replaced = search.estimator.get_params().get(path)
    splits = setting == "cv" or _has_cv(value) or _has_cv(replaced)
    return rows.are_related and bool(splits or (setting in SWITCHES and value))


def _has_cv(model: Any) -> bool:
    parts = find_parts(model).values() if _is_estimator(model) else []
    return any("cv" in part.get_params(deep=False) for part in parts)

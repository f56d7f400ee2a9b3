"""Cross-validation by hand: the book's functions, data, and models.

Here a split is a pair of arrays `(training, validation)` that hold the
positions of observations, counted from zero.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

# These lines are for code editors and for the notebook builder.
if TYPE_CHECKING:
    from cvutils.answers import compare_answers
    from cvutils.comparison import (
        corrected_interval,
        corrected_standard_error,
        corrected_t_test,
        wilson_interval,
    )
    from cvutils.data import (
        load_airports,
        load_countries,
        load_flights,
        load_penguins,
        load_weather,
    )
    from cvutils.datasets import (
        make_imbalanced_data,
        make_lesson_data,
        make_noise_data,
        make_patient_records,
        make_population,
        make_twin_data,
    )
    from cvutils.date_folds import make_date_folds
    from cvutils.diagnosis import diagnose_splits
    from cvutils.diagnosis.grouping import group_copies
    from cvutils.evaluation import cross_validate_by_hand
    from cvutils.language import set_language
    from cvutils.models import make_forest, make_model
    from cvutils.nested import choose_by_hand, nested_cross_validate_by_hand
    from cvutils.splitters import (
        make_folds,
        make_group_folds,
        make_stratified_folds,
        make_time_folds,
    )
    from cvutils.study import evaluate

__all__ = [
    "choose_by_hand",
    "compare_answers",
    "corrected_interval",
    "corrected_standard_error",
    "corrected_t_test",
    "cross_validate_by_hand",
    "diagnose_splits",
    "evaluate",
    "group_copies",
    "load_airports",
    "load_countries",
    "load_flights",
    "load_penguins",
    "load_weather",
    "make_date_folds",
    "make_folds",
    "make_forest",
    "make_group_folds",
    "make_imbalanced_data",
    "make_lesson_data",
    "make_model",
    "make_noise_data",
    "make_patient_records",
    "make_population",
    "make_stratified_folds",
    "make_time_folds",
    "make_twin_data",
    "nested_cross_validate_by_hand",
    "set_language",
    "wilson_interval",
]

# A module is loaded when something is first taken from it, so a page of the
# book depends only on the modules that it uses.
_MODULES = {
    "choose_by_hand": "nested",
    "compare_answers": "answers",
    "corrected_interval": "comparison",
    "corrected_standard_error": "comparison",
    "corrected_t_test": "comparison",
    "cross_validate_by_hand": "evaluation",
    "diagnose_splits": "diagnosis",
    "evaluate": "study",
    "group_copies": "diagnosis.grouping",
    "load_airports": "data",
    "load_countries": "data",
    "load_flights": "data",
    "load_penguins": "data",
    "load_weather": "data",
    "make_date_folds": "date_folds",
    "make_folds": "splitters",
    "make_forest": "models",
    "make_group_folds": "splitters",
    "make_imbalanced_data": "datasets",
    "make_lesson_data": "datasets",
    "make_model": "models",
    "make_noise_data": "datasets",
    "make_patient_records": "datasets",
    "make_population": "datasets",
    "make_stratified_folds": "splitters",
    "make_time_folds": "splitters",
    "make_twin_data": "datasets",
    "nested_cross_validate_by_hand": "nested",
    "set_language": "language",
    "wilson_interval": "comparison",
}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return getattr(import_module(f"cvutils.{_MODULES[name]}"), name)
    if name.isidentifier() and find_spec(f"cvutils.{name}"):
        return import_module(f"cvutils.{name}")
    from cvutils.language import _

    raise AttributeError(_("cvutils has no name {name!r}.").format(name=name))


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

"""What `evaluate` returns: estimates, differences, and the verdict."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from cvutils.diagnosis.findings import Diagnosis
from cvutils.guards import Split
from cvutils.jackknife import Estimate
from cvutils.language import _, get_language, speaking
from cvutils.scoring import take_rows
from cvutils.study import doubts, report
from cvutils.study.baselines import Guess
from cvutils.study.evidence import Evidence
from cvutils.study.inner import train
from cvutils.study.inputs import BASELINE, Rows
from cvutils.study.intervals import bound_difference, bound_score
from cvutils.study.metric import Metric
from cvutils.study.scheme import Scheme
from cvutils.study.scores import Scores

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, repr=False, eq=False)
class Study:
    """The result of `evaluate`; it prints as a report.

    Attributes
    ----------
    winner : str or None
        The model that was shown to beat the baseline and every other model.
    paragraph : str
        The method and the result, in words for your own report.
    diagnosis : Diagnosis
        What `diagnose_splits` found in the splits.
    splits : list of (training, validation)
        The splits, which `cv=` in scikit-learn accepts.
    """

    models: dict[str, Any]
    X: Any
    rows: Rows
    metric: Metric
    scheme: Scheme
    scores: dict[str, Scores]
    evidence: Evidence
    diagnosis: Diagnosis
    guess: Guess | None  # the baseline, unless the reader gave one
    language: str = field(default_factory=get_language)

    def estimate(self, name: str) -> Estimate:
        """Return a model's score with its 95% interval.

        Parameters
        ----------
        name : str
            A key of `models`, or `"baseline"`.

        Returns
        -------
        value, low, high : float
            Greater is better, so an error is negative. If no interval can be
            trusted, the limits are NaN and the report says why.
        """
        scores = self._find(name)
        if self._find_doubt(name):
            return Estimate(scores.value, np.nan, np.nan)
        return bound_score(scores, self.evidence, self.metric)

    def difference(self, first: str, second: str) -> Estimate:
        """Return the first model's lead over the second, on the same rows.

        Parameters
        ----------
        first, second : str
            Keys of `models`, or `"baseline"`.

        Returns
        -------
        value, low, high : float
            Positive if the first is better; the limits are as in `estimate`.
        """
        return self._compare(first, second, 0.95)

    def refit(self, name: str) -> Any:
        """Train a model on all the rows, with the same inner splits.

        Parameters
        ----------
        name : str
            A key of `models`.

        Returns
        -------
        model : estimator
            A trained copy, to be used on new data.
        """
        # A copy, since a model may change its features in place.
        X = take_rows(self.X, None, np.arange(len(self.rows.y)))[0]
        return train(_look_up(self.models, name), X, self.rows)

    def plot(self) -> "Figure":
        """Draw the scores, and the differences that the report lists.

        Returns
        -------
        figure : Figure
            Two panels of intervals.
        """
        from cvutils.study.plot import draw  # matplotlib is slow to load

        with speaking(self.language):
            return draw(self)

    @property
    def ranking(self) -> list[str]:
        """The models from best to worst, without the baseline."""
        names = [name for name in self.scores if name != BASELINE]
        return sorted(names, key=lambda name: -self.scores[name].value)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Every model against the baseline, and the best against the rest."""
        best, *rest = self.ranking
        against_baseline = [(name, BASELINE) for name in self.ranking]
        return against_baseline + [(best, other) for other in rest]

    @property
    def beats_baseline(self) -> bool:
        """Any of the models could be lucky, so the bar rises with them."""
        level = 1 - 0.05 / len(self.ranking)
        return self._compare(self.ranking[0], BASELINE, level).low > 0

    @property
    def winner(self) -> str | None:
        best, *rest = self.ranking
        is_ahead = all(self.difference(best, name).low > 0 for name in rest)
        return best if is_ahead and self.beats_baseline else None

    @property
    def reasons(self) -> list[str]:
        """Why some of the report's intervals are missing."""
        asked = [(name,) for name in self.scores] + self.pairs
        found = dict.fromkeys(self._find_doubt(*names) for names in asked)
        with speaking(self.language):
            return [_(doubt) for doubt in found if doubt]

    @property
    def splits(self) -> list[Split]:
        return self.scheme.splits

    @property
    def paragraph(self) -> str:
        with speaking(self.language):
            return report.write_paragraph(self)

    def __repr__(self) -> str:
        with speaking(self.language):
            return report.write(self)

    def _find(self, first: str, second: str | None = None) -> Scores:
        scores = _look_up(self.scores, first)
        return scores if second is None else scores.minus(self._find(second))

    def _compare(self, first: str, second: str, level: float) -> Estimate:
        scores = self._find(first, second)
        if self._find_doubt(first, second):
            return Estimate(scores.value, np.nan, np.nan)
        return bound_difference(scores, self.evidence, self.metric, level)

    def _find_doubt(self, first: str, second: str | None = None) -> str | None:
        scores = self._find(first, second)
        left_out = [each for kind in scores.left_out for each in kind]
        if self.evidence.doubt:
            return self.evidence.doubt
        if not all(np.isfinite(each).all() for each in left_out):
            return doubts.UNDEFINED
        if self.rows.dates is not None and doubts.is_drifting(left_out[-1]):
            return doubts.DRIFT
        # A huge label adds the same to both models' absolute errors.
        cancels = second and self.metric.function == "mean_absolute_error"
        return None if cancels else scores.doubt


def _look_up(known: dict[str, Any], name: str) -> Any:
    if name not in known:
        raise KeyError(
            _(
                "There is no model {name!r:.60}. The models are: {known}."
            ).format(name=name, known=", ".join(known))
        )
    return known[name]

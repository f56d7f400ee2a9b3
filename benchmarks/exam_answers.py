"""Worlds with a known truth, for the exam of `compare_answers`."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from cvutils import compare_answers


@dataclass(frozen=True)
class Quiz:
    """Two systems answer `n` topics of about `size` questions."""

    signal: float  # how much more able the first system is
    n: int
    size: int
    unequal: float = 0.0
    n_audited: int = 0  # with an audit, the judge favors the second system
    ability: float = 0.5
    is_hard: bool = False
    family: str = "answers"
    metric: str = "accuracy"


WORLDS = [
    Quiz(0, 8, 100),
    Quiz(0, 12, 40, unequal=1, is_hard=True),
    Quiz(0, 100, 1, ability=3),
    Quiz(0, 40, 25, n_audited=200),
    Quiz(0, 500, 1, n_audited=30),
    Quiz(1, 40, 25, unequal=0.5, n_audited=200),
    Quiz(1, 300, 1),
]


def try_once(quiz: Quiz, seed: list[int]) -> dict[str, float]:
    rng = np.random.default_rng(seed)
    sizes = np.ceil(quiz.size * rng.lognormal(0, quiz.unequal, quiz.n))
    topics = np.repeat(np.arange(quiz.n), sizes.astype(int))
    abilities = quiz.ability + np.array([[quiz.signal], [0]])
    # Each system has topics that suit it, and a question is hard for both.
    taste = rng.normal(0, 0.5, (2, quiz.n))[:, topics]
    luck = rng.normal(size=len(topics)) + rng.normal(size=(2, len(topics)))
    right = abilities + taste + luck > 0
    truth = -np.diff(stats.norm.cdf(abilities[:, 0] / 1.5))[0]
    judged, audited = right, None
    if quiz.n_audited:
        judged = right | (rng.random(right.shape) < [[0.15], [0.3]])
        is_checked = rng.permutation(len(topics)) < quiz.n_audited
        audited = np.where(is_checked, right, np.nan)
    groups = topics if quiz.size > 1 else None
    value, low, high = compare_answers(*judged, groups=groups, audited=audited)
    is_false = high < 0 or (low > 0 and not quiz.signal)
    return {
        "lead": np.nan if np.isnan(low) else float(low <= truth <= high),
        "false_winner": is_false,
        "false_lead": is_false,
        "power": low > 0 if quiz.signal else np.nan,
        "true_lead": truth,
        "width": high - low,
        "first": value if np.isnan(high) else high,
    }

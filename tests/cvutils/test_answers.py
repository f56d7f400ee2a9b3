"""Two systems on the same questions."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from cvutils import compare_answers
from cvutils.language import speaking

RNG = np.random.default_rng(0)
TOPICS = np.repeat(np.arange(8), 500)
FIRST, SECOND = (
    RNG.random((2, 4000)) < RNG.uniform(0.4, 0.8, (2, 8))[:, TOPICS]
)
IS_CHECKED = RNG.permutation(4000) < 400


def test_without_groups_it_is_the_paired_t_interval():
    test = stats.ttest_rel(1.0 * FIRST, 1.0 * SECOND)
    value, *limits = compare_answers(FIRST, SECOND)
    assert value == pytest.approx(FIRST.mean() - SECOND.mean())
    assert limits == pytest.approx(test.confidence_interval(), abs=1e-4)


def test_with_equal_topics_it_is_the_t_interval_of_their_means():
    means = (1.0 * FIRST - SECOND).reshape(8, -1).mean(axis=1)
    expected = stats.ttest_1samp(means, 0).confidence_interval()
    limits = compare_answers(FIRST, SECOND, groups=TOPICS.astype(str))[1:]
    assert limits == pytest.approx(expected, abs=1e-4)


def test_padding_does_not_make_another_topic():
    padded = [f"t{topic}" + " " * (n % 2) for n, topic in enumerate(TOPICS)]
    expected = compare_answers(FIRST, SECOND, groups=TOPICS)
    assert compare_answers(FIRST, SECOND, groups=padded) == expected


def test_questions_in_different_orders_are_not_paired():
    with speaking("en"), pytest.raises(ValueError, match="different orders"):
        compare_answers(pd.Series(FIRST), pd.Series(SECOND)[::-1])


def test_a_few_disagreements_or_none_prove_little():
    same = np.ones(200)
    assert compare_answers(same, same).high == pytest.approx(3 / 200, rel=0.1)
    assert compare_answers(same, np.arange(200) >= 4).low < 0


def test_repeated_answers_do_not_make_a_tie_surer():
    same, questions = np.ones(600), np.arange(600) // 20
    assert compare_answers(same, same, groups=questions).high > 2.5 / 30


def test_an_audit_takes_away_the_bias_of_the_judge():
    judged = FIRST | (np.arange(4000) % 2 == 0)
    assert compare_answers(judged, FIRST).low > 0.1
    checked = np.where(IS_CHECKED, FIRST, np.nan)
    corrected = compare_answers(judged, FIRST, audited=(checked, checked))
    assert corrected.low < 0 < corrected.high < 0.1
    table = pd.DataFrame({"a": checked, "b": checked}).astype("boolean")
    for audited in [table, (table.a, table.b), np.c_[checked, checked]]:
        assert compare_answers(judged, FIRST, audited=audited) == corrected


def test_a_whole_audit_makes_the_judge_irrelevant():
    audited = compare_answers(SECOND, FIRST, audited=(FIRST, SECOND))
    assert audited == pytest.approx(compare_answers(FIRST, SECOND))


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"groups": TOPICS // 3}, "equal groups"),
        ({"groups": np.minimum(np.arange(4000), 50)}, "equal groups"),
        ({"audited": [np.where(np.arange(4000) < 5, 1, np.nan)] * 2}, "few"),
    ],
)
def test_a_missing_interval_is_explained(options, cause):
    with speaking("en"), pytest.warns(UserWarning, match=cause):
        value, low, high = compare_answers(FIRST, SECOND, **options)
    assert np.isfinite(value) and np.isnan(low) and np.isnan(high)


@pytest.mark.parametrize(
    "first, options, cause",
    [
        ([1, 0], {}, "one length"),
        (["yes", "no", "no"], {}, "numbers"),
        ([1, None, 0], {}, "position 1 has no score"),
        ([1, 0, 0], {"groups": [1, 2]}, "one value per question"),
        ([1, 0, 0], {"audited": [1, 0, np.nan]}, "two columns"),
        ([1, 0, 0], {"audited": [[1, 0, 1], [np.nan] * 3]}, "Both systems"),
    ],
)
def test_bad_input_is_refused_with_its_cause(first, options, cause):
    with speaking("en"), pytest.raises(ValueError, match=cause):
        compare_answers(first, [1, 1, 0], **options)

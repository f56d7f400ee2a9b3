"""The task on a raw table: the penguins of the next season."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from cvutils.tasks import check_next_season
from cvutils.tasks.seasons import MASS, NAMES, NUMBERS
from tests.cvutils.tasks.helpers import assert_accepts, assert_rejects


def solution(
    tidy=lambda journal: journal.dropna(subset=[MASS]),
    learn_from=lambda seasons, season: seasons < season,
    numbers=None,
    names=None,
    columns=NUMBERS,
    measure=lambda misses: misses.abs().mean(),
):
    def answer(model, journal):
        birds = tidy(journal)
        prepare = make_column_transformer(
            (numbers or SimpleImputer(strategy="median"), columns),
            (names or OneHotEncoder(handle_unknown="ignore"), NAMES),
        )
        errors = []
        for season in sorted(set(birds.studyName))[1:]:
            seen = birds[learn_from(birds.studyName, season)]
            new = birds[birds.studyName == season]
            fitted = make_pipeline(prepare, clone(model)).fit(seen, seen[MASS])
            errors.append(measure(new[MASS] - fitted.predict(new)))
        return errors

    return answer


def with_pandas_alone(model, journal):
    birds = journal[journal[MASS].notna()]
    X = pd.get_dummies(birds[NAMES + NUMBERS], dummy_na=True)
    for season in np.unique(birds.studyName)[1:]:
        seen, new = birds.studyName < season, birds.studyName == season
        filled = X.fillna(X.loc[seen, NUMBERS].median())
        fitted = clone(model).fit(filled[seen], birds[MASS][seen])
        yield np.mean(abs(fitted.predict(filled[new]) - birds[MASS][new]))


def filled_beforehand(journal):
    birds = journal.dropna(subset=[MASS])
    return birds.fillna(birds[NUMBERS].median())


def drops_in_place(model, journal):
    journal.dropna(subset=[MASS], inplace=True)
    return solution()(model, journal)


SCALED = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
COMMONEST = make_pipeline(
    SimpleImputer(strategy="most_frequent"),
    OneHotEncoder(handle_unknown="ignore"),
)


@pytest.mark.parametrize(
    "answer", [solution(), solution(numbers=SCALED), with_pandas_alone]
)
def test_any_right_way_is_accepted(answer):
    assert_accepts(check_next_season(answer))


@pytest.mark.parametrize(
    ("answer", "explanation"),
    [
        (solution(tidy=lambda j: j), "невідомою масою"),
        (solution(tidy=lambda j: j.dropna(subset=NAMES)), "зайві рядки"),
        (solution(tidy=lambda j: j.dropna(subset=NUMBERS)), "зайві рядки"),
        (solution(tidy=lambda j: j.fillna({MASS: 0})), "тільки на них"),
        (solution(tidy=filled_beforehand), "з усього набору даних"),
        (solution(learn_from=lambda s, now: s != now), "пізніших сезонах"),
        (solution(learn_from=lambda s, now: s <= now), "яких її перевіряють"),
        (
            solution(learn_from=lambda s, now: s == s[s < now].max()),
            "лише на одному",
        ),
        (solution(numbers=SimpleImputer()), "середнім"),
        (solution(numbers="passthrough"), "незаповнені пропуски"),
        (solution(names="passthrough"), "незакодований текст"),
        (solution(names=OneHotEncoder()), "unknown categories"),
        (solution(names=COMMONEST), "окремою категорією"),
        (solution(columns=[*NUMBERS, MASS]), "сама маса"),
        (solution(measure=lambda m: -m.abs().mean()), "з мінусом"),
        (solution(measure=lambda m: (m**2).mean() ** 0.5), "RMSE"),
        (lambda model, j: solution()(model, j)[::-1], "від раннього"),
        (lambda model, j: solution()(Ridge(), j), "жодного разу"),
        (drops_in_place, "змінила свій аргумент journal"),
    ],
)
@pytest.mark.thorough
def test_a_likely_mistake_is_explained(answer, explanation):
    assert_rejects(check_next_season(answer), explanation)

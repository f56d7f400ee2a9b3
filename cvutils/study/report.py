"""The report of a study: a table, the warnings, and a paragraph to quote."""

import textwrap
from typing import TYPE_CHECKING

import numpy as np

from cvutils.jackknife import Estimate
from cvutils.language import N_, _, ngettext
from cvutils.study.baselines import find_last_known
from cvutils.study.inputs import BASELINE

if TYPE_CHECKING:
    from cvutils.study.result import Study

WIDTH = 40  # characters on a small phone
TITLES = {
    "accuracy": N_("accuracy"),
    "average_precision": "AP",
    "f1": "F1",
    "log_loss": N_("log loss"),
    "mean_absolute_error": "MAE",
    "mean_squared_error": "MSE",
    "r2": "R²",
    "roc_auc": "ROC AUC",
    "root_mean_squared_error": "RMSE",
}
# By whether the study has groups, and whether it has times.
SCHEMES = {
    (False, False): N_(
        "The estimates are for new rows: shuffled cross-validation on {rows} "
        "({folds}, {repeats})."
    ),
    (True, False): N_(
        "The estimates are for new groups: cross-validation by group on "
        "{rows} ({groups}, {folds}, {repeats})."
    ),
    (False, True): N_(
        "The estimates are for the future: walk-forward validation on the "
        "last {rows} ({windows}), with models trained only on the labels "
        "known by then."
    ),
    (True, True): N_(
        "The estimates are for new groups in the future: walk-forward "
        "validation on the last {rows} ({groups}, {windows}), with models "
        "trained only on other groups’ labels known by then."
    ),
}
SOUND = N_(
    "The splits show no faults. They cannot show a feature that is known too "
    "late, or preprocessing done beforehand."
)
ON_A_PART = N_(
    "The scores are of models trained on about four fifths of the data, and "
    "hold for data from the same source."
)
AS_BEFORE = N_(
    "The scores are means over the validated period, and hold for as long as "
    "the future resembles it."
)
NO_SERIES = N_(
    "If earlier labels of the same series will be known in use, pass series=: "
    "the naive forecast may be a stronger baseline."
)


def write(study: "Study") -> str:
    blocks = []
    if study.diagnosis or study.diagnosis.notes:  # they outweigh any number
        blocks.append(str(study.diagnosis))
    else:
        blocks.append(_wrap(_(SOUND)))
    blocks.append(_write_table(name_metric(study), list_scores(study), ""))
    blocks.append(_write_table(_("lead"), list_leads(study), "+"))
    blocks += [_wrap(reason, "✗ ") for reason in study.reasons]
    if _lacks_series(study):
        blocks.append(_wrap(_(NO_SERIES), "● "))
    return "\n\n".join([*blocks, _wrap(study.paragraph)])


def _lacks_series(study: "Study") -> bool:
    could_try = study.guess is not None and study.rows.dates is not None
    return could_try and find_last_known(study.rows) is None


def list_scores(study: "Study") -> dict[str, Estimate]:
    return {n: _as_shown(study, n) for n in [*study.ranking, BASELINE]}


def list_leads(study: "Study") -> dict[str, Estimate]:
    label = _("{first} over {second}")
    return {
        label.format(first=a, second=b): study.difference(a, b)
        for a, b in study.pairs
    }


def name_metric(study: "Study") -> str:
    title = _name(study)
    if study.metric.is_error:
        return _("{metric}, lower is better").format(metric=title)
    return title


def _name(study: "Study") -> str:
    title = study.metric.title
    return _(TITLES[title]) if title in TITLES else title


def _as_shown(study: "Study", name: str) -> Estimate:
    """People write an error without scikit-learn's minus sign."""
    value, low, high = estimate = study.estimate(name)
    return Estimate(-value, -high, -low) if study.metric.is_error else estimate


def _write_table(title: str, lines: dict[str, Estimate], sign: str) -> str:
    texts = {name: _write(each, sign) for name, each in lines.items()}
    indent = max(map(len, texts)) + 2
    if indent + max(map(len, texts.values())) <= WIDTH:
        body = [f"{name:{indent}}{text}" for name, text in texts.items()]
    else:
        body = [f"{name}\n  {text}" for name, text in texts.items()]
    head = _("{title} (95% interval)").format(title=title)
    return "\n".join([_wrap(head), *body])


def _write(estimate: Estimate, sign: str = "") -> str:
    # Three digits of the value, or more to show two of the interval's width.
    sizes = np.array([np.nanmax(np.abs(estimate)), 10 * np.ptp(estimate)])
    size = min(sizes[sizes > 0], default=1)
    digits = int(np.clip(2 - np.floor(np.log10(size)), 0, 12))
    value, low, high = (f"{x:{sign}z.{digits}f}" for x in estimate)
    if np.isnan(estimate.low):
        return _("{value} (no interval)").format(value=value)
    return _("{value} ({low} to {high})").format(
        value=value, low=low, high=high
    )


def write_paragraph(study: "Study") -> str:
    best = study.ranking[0]
    sentences = [_describe_scheme(study)]
    if study.diagnosis or study.diagnosis.notes:
        sentences.append(
            _("The check of the splits raised doubts that are not resolved.")
        )
    if study.scheme.is_nested:
        sentences.append(
            _("The inner splits follow the same scheme as the outer ones.")
        )
    if len(study.ranking) > 1:
        text = _("We compared these models: {models}.")
        sentences.append(text.format(models=", ".join(study.ranking)))
    guess = study.guess or type(study.models[BASELINE]).__name__
    sentences.append(_("The baseline is {guess}.").format(guess=guess))
    if _lacks_series(study):
        sentences.append(_("The naive forecast was not tried."))
    sentences.append(
        _(
            "By {metric}, with 95% intervals, “{name}” scored {score} and the "
            "baseline {baseline}."
        ).format(
            metric=_name(study),
            name=best,
            score=_write(_as_shown(study, best)),
            baseline=_write(_as_shown(study, BASELINE)),
        )
    )
    sentences += _give_verdict(study, best)
    sentences.append(_(ON_A_PART if study.rows.dates is None else AS_BEFORE))
    return " ".join(sentences)


def _describe_scheme(study: "Study") -> str:
    rows, repetitions = study.rows, study.scheme.repetitions
    first, validated = repetitions[0], repetitions[0].validated
    n_rows, n_folds = len(validated), len(first.splits)
    n_repeats = len(repetitions)
    n_groups = len(np.unique(rows.units[validated]))
    n_windows = study.scheme.n_windows
    text = _(SCHEMES[rows.groups is not None, rows.dates is not None])
    return text.format(
        rows=ngettext("{n} row", "{n} rows", n_rows).format(n=n_rows),
        groups=ngettext("{n} group", "{n} groups", n_groups).format(
            n=n_groups
        ),
        folds=ngettext("{n} fold", "{n} folds", n_folds).format(n=n_folds),
        windows=ngettext("{n} window", "{n} windows", n_windows).format(
            n=n_windows
        ),
        repeats=ngettext(
            "{n} repetition", "{n} repetitions", n_repeats
        ).format(n=n_repeats),
    )


def _give_verdict(study: "Study", best: str) -> list[str]:
    lead = study.difference(best, BASELINE)
    if np.isnan(lead.low):
        return [_("The data cannot show whether the model is better.")]
    if study.beats_baseline:
        text = _("The model “{name}” beats the baseline by {lead}.")
    elif lead.low > 0:
        text = _(
            "The model’s lead, {lead}, could be due to chance, since several "
            "models were tried."
        )
    elif lead.high < 0:
        text = _("The baseline is better: the model’s lead is {lead}.")
    else:
        text = _(
            "The model was not shown to beat the baseline: its lead is {lead}."
        )
    sentences = [text.format(name=best, lead=_write(lead))]
    if not study.beats_baseline:
        return sentences
    has_won = study.winner is not None
    for other in study.ranking[1:]:
        lead = study.difference(best, other)
        if has_won:
            text = _("It beats “{name}” by {lead}.")
        elif lead.low > 0:  # the best of equals often clears the unluckiest
            continue
        else:
            text = _("It was not shown to beat “{name}”: its lead is {lead}.")
        sentences.append(text.format(name=other, lead=_write(lead)))
    return sentences


def _wrap(text: str, lead: str = "") -> str:
    return textwrap.fill(
        text,
        WIDTH,
        break_on_hyphens=False,
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
    )

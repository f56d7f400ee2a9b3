"""All the sentences of the report. The code never looks inside them."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from cvutils.language import N_, Translated, _, ngettext, pgettext

# The examples in these findings are names, not positions.
NAMED = {"groups", "class_not_in_training", "class_not_in_validation"}
SHOWN_COLUMNS = 6


class Kind(NamedTuple):
    """What to say about a kind of finding; `counted` names its unit."""

    title: str
    counted: str
    advice: str


def _kinds() -> dict[str, Kind]:
    rows = pgettext("counted", "observations")
    splits = pgettext("counted", "splits")
    groups = pgettext("counted", "groups")
    classes = pgettext("counted", "classes")
    return {
        "overlap": Kind(
            _("The same observations are in both sets"),
            rows,
            _(
                "The model is validated on what it has already seen. Remove "
                "these observations from the training set."
            ),
        ),
        "repeated_rows": Kind(
            _("Validation observations are listed more than once"),
            rows,
            _(
                "Such an observation weighs more in the score than the "
                "others. List each position once."
            ),
        ),
        "repeated_split": Kind(
            _("Identical splits"),
            splits,
            _(
                "A repeat gives no new score, and it makes the scores seem "
                "to vary less. Check whether your loop reuses the same seed."
            ),
        ),
        "duplicates": Kind(
            _("Validation observations have copies in the training set"),
            rows,
            _(
                "Remove the copies, or split by "
                "groups=cvutils.group_copies(X, y). Oversample a rare class "
                "only in the training set. If these are different "
                "observations that match by chance, nothing needs fixing."
            ),
        ),
        "near_duplicates": Kind(
            _("Validation observations have near copies in the training set"),
            rows,
            _(
                "This happens when noisy copies or SMOTE points are added "
                "before splitting, or when texts differ only in a few "
                "words. Augment only the training set, and keep near copies "
                "together: split by groups=cvutils.group_copies(X)."
            ),
        ),
        "groups": Kind(
            _("The same groups are in both sets"),
            groups,
            _(
                "If the model will be used on new groups, choose GroupKFold "
                "or StratifiedGroupKFold. If it will be used on these same "
                "ones, do not pass groups."
            ),
        ),
        "class_not_in_training": Kind(
            _("The training set lacks a class"),
            classes,
            _(
                "A model cannot predict a class it has never seen. Stratify, "
                "merge rare classes, or enlarge the training set. If this is "
                "regression, do not pass y."
            ),
        ),
        "class_not_in_validation": Kind(
            _("The validation set lacks a class"),
            classes,
            _(
                "Recall and ROC AUC may be undefined here. Stratify, or use "
                "fewer folds. Recall, precision, and F1 can be computed from "
                "pooled predictions. For ROC AUC, do not pool predictions: "
                "average it over stratified folds. If this is regression, do "
                "not pass y."
            ),
        ),
        "future": Kind(
            _("Training observations are later than validation ones"),
            rows,
            _(
                "The model is peeking into the future. Sort the observations "
                "by time and use TimeSeriesSplit."
            ),
        ),
        "same_time": Kind(
            _("Training and validation observations share a moment in time"),
            rows,
            _(
                "The boundary falls inside one moment, so the model already "
                "knows some of its labels. Split by dates, not by rows. If "
                "the order within a date is known, pass more precise times."
            ),
        ),
        "late_labels": Kind(
            _("Training labels become known after validation starts"),
            rows,
            _(
                "In use, the model would not have these labels yet. Remove "
                "these observations from the training set: leave a gap as "
                "long as the delay before the validation set."
            ),
        ),
    }


def _notes() -> dict[str, str]:
    return {
        "sparse_folds": _(
            "Not every validation set has all the classes. That is normal "
            "for this scheme. Compute recall, precision, and F1 from "
            "pooled predictions. For ROC AUC, do not pool predictions: "
            "average it over folds that have all the classes, that is, "
            "stratified folds or long enough windows."
        ),
        "hidden_groups": _(
            "The data seem to have groups: the rows form tight clusters, "
            "and {share:.0%} of the validation observations have a "
            "neighbor from their cluster in the training set. If these "
            "are records of the same person or thing, split by groups and "
            "pass groups."
        ),
        "chained": _(
            "The data seem to have groups or to be a time series: "
            "adjacent rows are very similar, yet the splits put them in "
            "different sets. Find out what the row order means, and pass "
            "groups or times."
        ),
        "marked_groups": _(
            "The data seem to have groups, and the splits divide them. Whole "
            "sets of rows share their values in these columns: {columns}. "
            "If the model will be used on new people or places, split by "
            "groups and pass groups. If the rows are in time order, pass "
            "times."
        ),
        "label_column": _(
            "Each of these columns by itself gives the label almost exactly: "
            "{columns}. Check that it is known at prediction time, and is "
            "neither derived from the label nor an ID in the label's order."
        ),
        "missing_label": _(
            "Whether a value is missing in these columns gives the class "
            "away: {columns}. Check that they are filled in before the "
            "label is known."
        ),
        "same_but_id": _(
            "Quite a few rows differ only in columns that look like "
            "record IDs: {columns}. Check that they are different "
            "observations, not copies."
        ),
        "sampled": _(
            "Only {n_rows} random rows were searched for numeric near "
            "copies. The whole dataset has more than are shown."
        ),
        "single_groups": _(
            "All the values in groups are different, so they are row IDs, "
            "not groups. Pass something that several rows share, such as "
            "a patient ID."
        ),
        "group_namesakes": _(
            "The group names “{first:.30}” and “{second:.30}” differ only "
            "in spacing, case, or look-alike letters of different alphabets, "
            "but the splitting scheme sees two groups. If they are one "
            "group, spell its name the same way everywhere."
        ),
        "class_namesakes": _(
            "The class names “{first:.30}” and “{second:.30}” differ only "
            "in spacing, case, or look-alike letters of different alphabets, "
            "but the model sees two classes. If they are one class, spell "
            "its name the same way everywhere."
        ),
        "repeated_training": _(
            "Some training observations are listed more than once. That "
            "is as it should be for a bootstrap or for oversampling a "
            "rare class. Otherwise, remove the repeats."
        ),
        "chance_repeats": _(
            "Some splits are repeated. With so few observations or "
            "groups, this may be chance, but a repeat gives no new score."
        ),
    }


def _checked() -> dict[str, str]:
    return {
        "overlap": _("shared observations"),
        "copies": _("copies"),
        "neighbours": _("close rows"),
        "classes": _("classes"),
        "groups": _("groups"),
        "times": _("time"),
        "delay": _("label delay"),
    }


def _unchecked() -> dict[str, str]:
    return {
        "no_X": _("Copies were not checked: no X was given."),
        "coarse": _(
            "Copies were not checked: there are identical rows, but they "
            "may match by chance."
        ),
        "no_measurements": _(
            "Close rows were not checked: that takes texts, or a dense "
            "table with at least 50 distinct rows and three numeric features "
            "with many values."
        ),
        "no_y": _("Classes were not checked: no y was given."),
        "regression": _(
            "Classes were not checked: y looks like regression labels, or "
            "several labels at once. If these are classes, pass them as "
            "one column of text."
        ),
        "no_groups": _("Groups were not checked: no groups were given."),
        "single_groups": _(
            "Groups were not checked: each has only one observation."
        ),
        "no_times": _("Time was not checked: no times were given."),
    }


KINDS = Translated(_kinds)
NOTES = Translated(_notes)
CHECKED = Translated(_checked)
UNCHECKED = Translated(_unchecked)

VALIDATED = N_("Observations validated: {n_validated}.")
VALIDATED_OF = N_("Observations validated: {n_validated} of {n_objects}.")
REPEAT = N_("split {split} repeats split {earlier}")
IGNORED = N_(
    "The copies show once the columns that look like record IDs are ignored: "
    "{columns}."
)
SCOPE = N_("Checked: {checked}.")
UNSEEN = N_("This check cannot see:")
BLIND_SPOTS = (
    N_("preprocessing done before splitting, such as feature selection;"),
    N_("features that will not be available at prediction time;"),
    N_("heavily altered copies, or groups whose rows are not much alike;"),
    N_("too short a gap between the sets of a time series;"),
    N_("model selection on the same splits."),
)


def count_splits(n_splits: int, n_faulty: int) -> str:
    """The first line of the report."""
    if n_faulty:
        return ngettext(
            "{n_splits} split, {n_faulty} with faults.",
            "{n_splits} splits, {n_faulty} with faults.",
            n_splits,
        ).format(n_splits=n_splits, n_faulty=n_faulty)
    return ngettext(
        "{n_splits} split. No faults found.",
        "{n_splits} splits. No faults found.",
        n_splits,
    ).format(n_splits=n_splits)


def count_alike(n_splits: int) -> str:
    """The line that stands for the splits left out of the report."""
    return ngettext(
        "… {n_splits} such split in all",
        "… {n_splits} such splits in all",
        n_splits,
    ).format(n_splits=n_splits)


def locate(kind: str, split: int, count: int, examples: str) -> str:
    """The line about a finding in one split."""
    if kind == "groups":
        return ngettext(
            "split {split}: {count} group ({examples})",
            "split {split}: {count} groups ({examples})",
            count,
        ).format(split=split, count=count, examples=examples)
    if kind in NAMED:
        return ngettext(
            "split {split}: {count} class ({examples})",
            "split {split}: {count} classes ({examples})",
            count,
        ).format(split=split, count=count, examples=examples)
    return ngettext(
        "split {split}: {count} observation (position {examples})",
        "split {split}: {count} observations (positions {examples})",
        count,
    ).format(split=split, count=count, examples=examples)


def name_columns(key: str, names: Sequence[Any]) -> str:
    """The note with this key, about these columns."""
    more = ", …" if len(names) > SHOWN_COLUMNS else ""
    return NOTES[key].format(columns=quote(names[:SHOWN_COLUMNS]) + more)


def quote(names: Iterable[Any]) -> str:
    """List names in quotation marks."""
    return ", ".join(_("“{name!s:.30}”").format(name=name) for name in names)

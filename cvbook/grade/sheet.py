"""The table of marks, as CSV that a spreadsheet opens safely."""

import csv
import io
import re

from cvbook.grade.feedback import printable
from cvbook.grade.records import Kind, Marks, Task
from cvbook.languages import load_language

BOM = "\ufeff"  # without it, Excel does not take the file for UTF-8
FORMULA_SIGNS = ("=", "+", "-", "@")
NOTED = {
    Kind.MISSING: "not defined",
    Kind.TIME: "time limit",
    Kind.MEMORY: "memory limit",
    Kind.CRASH: "crashed",
    Kind.NO_VERDICT: "the checker returned None",
    Kind.UNREACHED: "not reached",
}
# How Python and NumPy say that a name is lacking. The student may have had it.
LACKING = re.compile(
    r"No module named '([\w.]+)'"
    r"|'([\w.]+)'(?: object)? has no attribute '(\w+)'"
    r"|(?:cannot import name|NameError: name|unexpected keyword argument) "
    r"'(\w+)'"
    r"|`([\w.]+)` was removed"
)
LONGEST_LIST = 200  # characters
OTHER_CAUSES = {
    "SyntaxError": "syntax that this Python cannot read",
    "PermissionError": "access denied",
}


def write_sheet(rows: list[Marks], tasks: list[Task], separator: str) -> str:
    text = io.StringIO()
    # All text is quoted, or a reader that expects ";" would split a name.
    writer = csv.writer(
        text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC
    )
    numbers = [task.number for task in tasks]
    writer.writerow(["file", *numbers, "total", "note"])
    for marks in rows:
        passed = marks.numbers(Kind.PASSED)
        points = [int(number in passed) for number in numbers]
        name = _as_text(marks.name)
        writer.writerow([name, *points, marks.total, note(marks)])
    return BOM + text.getvalue()


def note(marks: Marks) -> str:
    """For the lecturer, so in English, as all that the command says."""
    if marks.problem:
        return str(getattr(load_language("en").words, marks.problem))
    parts = [
        f"{label}: {', '.join(numbers)}"
        for kind, label in NOTED.items()
        if (numbers := marks.numbers(kind))
    ]
    if marks.is_cut_short:
        parts.insert(0, "the notebook's time limit")
    outcomes = [outcome for _, _, outcome in marks.failures]
    outcomes += marks.verdicts.values()
    errors = "\n".join(o.text for o in outcomes if o.kind is Kind.FAILED)
    if lacking := LACKING.findall(errors):
        names = dict.fromkeys(".".join(filter(None, n)) for n in lacking)
        parts.append(f"not found: {', '.join(names):.{LONGEST_LIST}}")
    parts += [label for name, label in OTHER_CAUSES.items() if name in errors]
    if cells := {cell for cell, _, _ in marks.failures}:
        parts.append(f"cells that failed: {len(cells)}")
    return " / ".join(parts)


def _as_text(name: str) -> str:
    name = printable(name)
    return f"'{name}" if name.lstrip().startswith(FORMULA_SIGNS) else name

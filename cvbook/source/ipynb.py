"""A Jupyter notebook's cells as MyST, so that the same checks read both."""

import json
import re
from typing import Any

from cvbook.problems import BookError, Place

OPTIONS = ("tags", "mystnb", "claim")  # the rest is an editor's own


def split_notebook(text: str, name: str) -> list[tuple[str, Place]]:
    """Each cell's text, placed so that its source starts on line 1."""
    import nbformat  # late: most books have no such page

    try:
        notebook = nbformat.reads(text, as_version=4)
        parts = list(map(_as_myst, notebook.cells))
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise BookError(
            f"not a whole notebook ({str(error)[:80]}). Open it in Jupyter "
            "and save it again.",
            Place(name),
        ) from None
    kernel = notebook.metadata.get("kernelspec", {})
    if (language := kernel.get("language", "python")).lower() != "python":
        raise BookError(
            f"its kernel runs {language}, not Python.", Place(name)
        )
    return [
        (f"{opening}{rest}\n", Place(name, 1 - opening.count("\n"), number))
        for number, (opening, rest) in enumerate(parts, start=1)
    ]


def _as_myst(cell: Any) -> tuple[str, str]:
    source = cell.source.replace("\r\n", "\n").rstrip()
    if cell.cell_type == "markdown" or not source:
        return "\n", source  # or a rule at its top would pass for a header
    fence = "`" + max(["``", *re.findall("`+", source)], key=len)
    kept = {key: cell.metadata[key] for key in OPTIONS if key in cell.metadata}
    options = f"---\n{json.dumps(kept, ensure_ascii=False)}\n---\n"
    opening = f"{fence}{{{cell.cell_type}-cell}}\n{options if kept else ''}"
    return opening, f"{source}\n{fence}"

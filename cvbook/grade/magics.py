"""Turns a cell into plain Python."""

import re

from IPython.core.inputtransformer2 import TransformerManager

# These only measure or silence the code that they wrap, so that code counts.
WRAPPER = re.compile(r"\A(\s*)%%(time|timeit|capture|prun)\b.*")
TIMED = re.compile(r"^([ \t]*(?:[\w, ]+= *)?)%time +", re.MULTILINE)
WRITER = re.compile(r"\s*%%(?:writefile|file) +(\S+) *\n(.*)", re.DOTALL)


def as_python(cell: str) -> str:
    """Other magics and `!` become calls of `get_ipython`, which is idle."""
    cell = re.sub("\r\n?", "\n", cell)
    if found := WRITER.match(cell):
        path = f"__import__('pathlib').Path({found[1]!r})"
        return f"{path}.write_text({found[2]!r}, encoding='utf-8')"
    cell = TIMED.sub(r"\1", WRAPPER.sub(r"\1", cell))
    # IPython drops the blank lines at the top, and line numbers would shift.
    blank = re.findall(r"\A(?:[ \t]*\n)*", cell)[0]
    return blank + TransformerManager().transform_cell(cell)

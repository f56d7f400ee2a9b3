"""Writes one edition's outputs. Sphinx reads the pages once for them all."""

import gc
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock

from cvbook.kernel.probe import MISSING, Probe
from cvbook.outputs.pdf.compiler import MAIN, compile_book, settled_plan
from cvbook.problems import Problem, Problems
from cvbook.result import Result
from cvbook.sphinxext.driver import run_builder

EXTENSIONS = [
    f"cvbook.outputs.{name}"
    for name in ("site", "pdf", "notebooks", "figures")
]


def write_outputs(
    result: Result, folder: Path, due: Sequence[str], is_local: bool
) -> list[Problem]:
    """Into `folder/out`. After a local edit, other pages' files stay there."""
    out, typst, only = (
        folder / "out",
        folder / "typst",
        due if is_local else (),
    )
    plan = settled_plan(typst, without=due) if is_local else None
    for old in [typst] if is_local else [typst, out]:
        shutil.rmtree(old, ignore_errors=True)
    problems = Problems(run_builder(result, typst, "typst", EXTENSIONS, due))
    # Typst lays the PDF out while the others are written.
    with ThreadPoolExecutor() as pool, problems.collected():
        pdf = (typst / MAIN).exists() and pool.submit(
            compile_book, typst, plan
        )
        for builder in ("html", "notebooks"):
            problems += run_builder(result, out, builder, EXTENSIONS, (), only)
        if pdf:
            (out / "book.pdf").write_bytes(pdf.result())
    return problems + result.notices


def write_watched(
    result: Result,
    folder: Path,
    due: list[str],
    is_new: bool,
    is_local: bool,
    is_preview: bool,
) -> tuple[list[Problem], dict[str, str]]:
    """For a process of its own. Also the digests of the files that it read."""
    gc.freeze()  # an extension looks through all that the collector tracks
    probe = Probe(result.book.root, but=[result.book.work, folder])
    # That of a killed build may still be at work.
    with FileLock(folder.with_suffix(".lock")):
        if is_new:
            shutil.rmtree(folder, ignore_errors=True)
        if is_preview:
            shutil.rmtree(out := folder / "out", ignore_errors=True)
            problems = run_builder(result, out, "html", EXTENSIONS, due, due)
        else:
            problems = write_outputs(result, folder, due, is_local)
    return problems, _sources(result, dict(probe.read))


def _sources(result: Result, read: dict[Path, str]) -> dict[str, str]:
    """Less the pages, and the folders that were only looked through."""
    pages = {result.book.root / page.name for page in result.pages.values()}
    folders = {path.parent for path in read if path.is_file()}
    folders -= {path.parent for path in pages}
    return {
        str(path): seen
        for path, seen in read.items()
        if path not in pages
        and (path in folders or path.is_file() or seen == MISSING)
    }

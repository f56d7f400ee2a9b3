"""The order of `cvbook grade`: find, mark side by side, write."""

import asyncio
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cvbook.book import Book, Report
from cvbook.edition import Edition
from cvbook.grade.access import find_readable, require_confinement
from cvbook.grade.destination import Destination
from cvbook.grade.feedback import printable, write_feedback
from cvbook.grade.marking import Marker
from cvbook.grade.records import Limits, Marks
from cvbook.grade.sheet import note, write_sheet
from cvbook.grade.submissions import find_files
from cvbook.grade.tasks import find_tasks
from cvbook.machine import most_jobs

# The limits for a whole notebook, as multiples of the limit for a step.
CELLS, NOTEBOOK = 3, 10
# Open files: those that the command needs itself, and those of each job.
OWN_FILES, FILES_OF_A_JOB = 24, 4
CONFINED = (
    "Each submission is confined to a folder of its own, away from your "
    "files, your programs and the network."
)
TRUSTED = "--trust: the submissions run with all your rights."


def grade(
    book: Book,
    folder: Path,
    out: Path,
    report: Report,
    *,
    jobs: int | None,
    time_limit: int,
    memory_limit: int,
    separator: str,
    trust: bool,
) -> None:
    if not trust:
        require_confinement()
    folder, destination = folder.resolve(), Destination(out.resolve())
    destination.check(folder)
    files = find_files(folder, but={destination.sheet, destination.feedback})
    tasks = find_tasks(book, report)
    limits = Limits(
        memory_limit, time_limit, CELLS * time_limit, NOTEBOOK * time_limit
    )
    editions = Edition.chosen(book)
    languages = [edition.language for edition in editions]
    package = editions[0].package
    private = [book.root, folder, destination.sheet, destination.feedback]
    private.append(Path(tempfile.gettempdir()))  # the others' folders
    shared = book.root / package if package else None
    readable = None if trust else find_readable(shared, private)
    marker = Marker(book.root, package, languages, tasks, limits, readable)
    jobs = most_jobs(jobs, FILES_OF_A_JOB, OWN_FILES)
    report(TRUSTED if trust else CONFINED)
    report(
        f"Files: {len(files)}, {jobs} at a time, at most {limits.notebook} s "
        f"each. Tasks: {len(tasks)}, from {book.root}."
    )
    rows = asyncio.run(_mark_all(marker, folder, files, jobs, report))
    destination.save(
        write_sheet(rows, tasks, separator),
        {r.name: write_feedback(r, tasks, limits, languages) for r in rows},
    )
    if unmarked := sum(bool(row.problem) for row in rows):
        report(f"Files not marked: {unmarked}. See the column `note`.")
    report(f"Marks: {destination.sheet}\nFeedback: {destination.feedback}")


async def _mark_all(
    marker: Marker, folder: Path, files: list[Path], jobs: int, report: Report
) -> list[Marks]:
    done: dict[Path, Marks] = {}
    queue = iter(files)

    async def work() -> None:
        for path in queue:
            name = path.relative_to(folder).as_posix()
            marks = done[path] = await marker.mark(path, name)
            report(
                f"[{len(done)}/{len(files)}] {printable(name)}: {marks.total} "
                f"of {len(marker.tasks)}  {note(marks)}".rstrip()
            )

    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(jobs))
    await asyncio.gather(*(work() for _ in range(jobs)))
    return [done[path] for path in files]

"""The order of `cvbook grade`: find, mark side by side, write."""

import asyncio
from pathlib import Path

from cvbook.book import Book, Report
from cvbook.edition import Edition
from cvbook.grade.destination import Destination
from cvbook.grade.feedback import printable, write_feedback
from cvbook.grade.marking import Marker
from cvbook.grade.records import Limits, Marks
from cvbook.grade.sheet import note, write_sheet
from cvbook.grade.submissions import find_files
from cvbook.grade.tasks import find_tasks
from cvbook.run.execution import usable_cores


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
) -> None:
    folder, destination = folder.resolve(), Destination(out.resolve())
    destination.check(folder)
    files = find_files(folder, but={destination.sheet, destination.feedback})
    tasks, limits = find_tasks(book, report), Limits(time_limit, memory_limit)
    editions = Edition.chosen(book)
    languages = [edition.language for edition in editions]
    marker = Marker(book.root, editions[0].package, languages, tasks, limits)
    jobs = jobs or usable_cores()
    report(
        f"Files: {len(files)}, {jobs} at a time. Tasks: {len(tasks)}, from "
        f"{book.root}. The submissions run with your rights."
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

    await asyncio.gather(*(work() for _ in range(jobs)))
    return [done[path] for path in files]

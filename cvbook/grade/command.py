"""The order of `cvbook grade`: find, mark side by side, write."""

import asyncio
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cvbook.book import Book, Report
from cvbook.edition import Edition
from cvbook.grade.access import find_readable, require_confinement
from cvbook.grade.destination import Destination
from cvbook.grade.exports import find_students
from cvbook.grade.feedback import printable, write_feedback
from cvbook.grade.marking import Marker
from cvbook.grade.notes import write_note
from cvbook.grade.records import Job, Limits, Marks, Row, Student
from cvbook.grade.sheet import write_sheet
from cvbook.grade.submissions import File, open_files
from cvbook.grade.tasks import choose_tasks, find_tasks
from cvbook.languages import Language, load_language
from cvbook.machine import most_jobs
from cvbook.problems import BookError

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
    path: Path,
    out: Path,
    report: Report,
    *,
    choice: str | None,
    language: str | None,
    jobs: int | None,
    time_limit: int,
    memory_limit: int,
    separator: str,
    trust: bool,
) -> None:
    if not trust:
        require_confinement()
    path, destination = path.resolve(), Destination(out.resolve())
    destination.check(path)
    tasks = find_tasks(book, report)
    chosen = tasks if choice is None else choose_tasks(book, tasks, choice)
    limits = Limits(
        memory_limit, time_limit, CELLS * time_limit, NOTEBOOK * time_limit
    )
    edition = Edition.of(book)
    languages, package = _languages(edition, language), edition.package
    outputs = {destination.sheet, destination.feedback}
    # The temporary folder holds the other submissions' folders.
    private = [book.root, path, *outputs, Path(tempfile.gettempdir())]
    shared = book.root / package if package else None
    readable = None if trust else find_readable(shared, private)
    code = language or edition.language.code
    job = Job(book.root, package, code, chosen, limits, readable)
    marker = Marker(job, languages, language, tasks)
    jobs = most_jobs(jobs, FILES_OF_A_JOB, OWN_FILES)
    with open_files(path, but=outputs) as files:
        report(TRUSTED if trust else CONFINED)
        numbers = ", ".join(task.number for task in chosen)
        report(
            f"Files: {len(files)}, {jobs} at a time, at most "
            f"{limits.notebook} s each.\nTasks of {book.root}: {numbers}."
        )
        students = find_students(files)
        rows = asyncio.run(_mark_all(marker, students, jobs, report))
    destination.save(
        write_sheet(rows, chosen, separator),
        {
            r.student.title: write_feedback(r, chosen, limits, code)
            for r in rows
        },
    )
    if blank := sum(not row.marked for row in rows):
        report(f"Rows left blank: {blank}. See the column `note`.")
    report(f"Marks: {destination.sheet}\nFeedback: {destination.feedback}")


def _languages(edition: Edition, asked: str | None) -> list[Language]:
    """All that cvbook has: a notebook may be of an edition that this lacks."""
    paths = sorted(edition.language.folder.parent.glob("*/language.toml"))
    codes = [path.parent.name for path in paths]
    if asked not in (None, *codes):
        raise BookError(f"--language {asked}: give one of {', '.join(codes)}.")
    others = [load_language(c) for c in codes if c != edition.language.code]
    return [edition.language, *others]


async def _mark_all(
    marker: Marker,
    students: dict[Student, dict[str, File]],
    jobs: int,
    report: Report,
) -> list[Row]:
    done: dict[Student, Row] = {}
    queue = iter(students.items())

    async def work() -> None:
        for student, files in queue:
            marks = [await marker.mark(files[name], name) for name in files]
            row = done[student] = Row(student, _without_extras(marks))
            total = f"{len(row.passed)} of {len(marker.job.tasks)}  "
            line = f"[{len(done)}/{len(students)}] {student.title}: "
            line += (total if row.marked else "") + write_note(row)
            report(printable(line.rstrip()))

    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(jobs))
    await asyncio.gather(*(work() for _ in range(jobs)))
    return [done[student] for student in students]


def _without_extras(files: list[Marks]) -> list[Marks]:
    """A report or data beside a notebook is no fault. A zip may hold work."""
    kept = [m for m in files if m.problem != "grade_not_notebook" or m.is_zip]
    return kept or files

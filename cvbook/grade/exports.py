"""Tells whose each file is, by the names that Moodle and Canvas give."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from cvbook.grade.records import Student
from cvbook.grade.submissions import File

# A folder, or the start of a file's name. The default group has no id.
MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]")
ATTACHMENT = r"_((?P<number>\d+)_.+|(text|link)\.html)"
CANVAS = re.compile(
    rf"(?P<name>\S*?)(_LATE|[-_]late)?_(?P<id>\d+){ATTACHMENT}"
)
ANONYMOUS = re.compile(rf"(LATE_)?anon_(?P<name>)(?P<id>[^_]+){ATTACHMENT}")
# A name such as ivan_2026_12_tasks.ipynb may fit Canvas's by chance. So each
# ordinary name takes so many students, with long file numbers, to outweigh it.
STUDENTS_FOR_A_STRAY, LONG_NUMBER = 3, 5


def find_students(
    files: Mapping[PurePosixPath, File],
) -> dict[Student, dict[str, File]]:
    """Each one's files, by the names that the table shows."""
    owners = {file: owner for file in files if (owner := _in_moodle(file))}
    owners |= _in_canvas([file for file in files if file not in owners])
    # An export is the same in whatever folder it was unpacked or zipped again.
    folders = [owners[f].place if f in owners else f.parent for f in files]
    top = os.path.commonpath(folders) if owners else ""
    students: dict[Student, dict[str, File]] = {}
    for file in sorted(files):
        owner = owners.get(file, Student(file))
        owner = replace(owner, place=owner.place.relative_to(top))
        name = str(file.relative_to(top))
        students.setdefault(owner, {})[name] = files[file]
    return students


def _in_moodle(file: PurePosixPath) -> Student | None:
    """The outermost name is Moodle's, and those within it the student's."""
    for path in reversed([file, *file.parents]):
        if found := MOODLE.match(path.name):
            return Student(path.parent, found["name"], found["id"] or "")
    return None


def _in_canvas(files: list[PurePosixPath]) -> dict[PurePosixPath, Student]:
    owners, likely = {}, set()
    for file in files:
        found = ANONYMOUS.fullmatch(file.name) or CANVAS.fullmatch(file.name)
        if found and found["name"] == found["name"].lower():
            owners[file] = Student(file.parent, found["name"], found["id"])
            if len(found["number"] or "") >= LONG_NUMBER:
                likely.add(found["id"])
    names = {(owner.id, owner.name) for owner in owners.values()}
    is_an_id_shared = len(dict(names)) < len(names)
    strays = len(files) - len(owners)
    if is_an_id_shared or len(likely) < STUDENTS_FOR_A_STRAY * strays:
        return {}
    return owners

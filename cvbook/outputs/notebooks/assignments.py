"""The assignments that the settings name, and a page's share of one."""

from typing import NamedTuple

from docutils import nodes

from cvbook.config import ASSIGNMENTS
from cvbook.problems import BookError
from cvbook.result import Result
from cvbook.source.pages import Page
from cvbook.source.tasks import find_parts, parts_to_drop, task_numbers


class Assignment(NamedTuple):
    title: str
    name: str  # of its notebook, less the suffix
    tasks: set[int]
    docnames: list[str]  # of the pages that have those


def find_assignments(result: Result) -> list[Assignment]:
    edition, found = result.edition, []
    for name, tasks in result.book.assignments().items():
        own = {n: task_numbers(p) & tasks for n, p in result.pages.items()}
        can_tell = all(page.can_run for page in result.pages.values())
        if (unknown := tasks.difference(*own.values())) and can_tell:
            raise BookError(
                f"the assignment {name} names task {min(unknown)}, which the "
                "book lacks.",
                result.book.config().place(ASSIGNMENTS),
            )
        title = edition.words.get(name, name)
        slug = edition.original.slug(name)
        docnames = [docname for docname in own if own[docname]]
        found.append(Assignment(title, slug, tasks, docnames))
    return found


def with_tasks(
    doctree: nodes.document, page: Page, tasks: set[int]
) -> nodes.document:
    """A copy without the other tasks. Each heading has made one section."""
    doctree, parts = doctree.deepcopy(), find_parts(page)
    dropped = parts_to_drop(parts, tasks)
    sections = list(doctree.findall(nodes.section))
    for part, section in zip(parts, sections, strict=True):
        if part in dropped:
            section.parent.remove(section)
    return doctree

"""Decides which of a notebook's statements run, and where tasks are judged."""

import __future__

import ast
import marshal
import re
from dataclasses import dataclass, field, replace

from cvbook.grade.magics import as_python
from cvbook.grade.records import (
    Attempts,
    Check,
    Failure,
    Kind,
    Outcome,
    Plan,
    Statement,
    Step,
    Task,
)
from cvbook.grade.relevance import answers_of, find_dependent, find_needed
from cvbook.grade.starters import find_leftovers, is_answered
from cvbook.grade.statements import parse_cell
from cvbook.grade.submissions import Unmarked
from cvbook.source.assertions import called
from cvbook.source.names import (
    DEFINITIONS,
    IMPORTS,
    bound,
    compiled,
    mentioned,
)

UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass
class Parsed:
    node: ast.stmt
    statement: Statement
    checkers: dict[str, set[str]]  # that it called, with the names passed


@dataclass
class WithoutChecks(ast.NodeTransformer):
    """A student's call of a checker only marks a place."""

    checkers: set[str]
    found: dict[str, set[str]] = field(default_factory=dict)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if called(node) not in self.checkers:
            return self.generic_visit(node)
        self.found[called(node)] = mentioned(node)
        return ast.copy_location(ast.Constant(True), node)


@dataclass
class Reader:
    cells: dict[int, str]
    checkers: set[str]
    parsed: list[Parsed] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)
    failures: list[Failure] = field(default_factory=list)
    flags: int = 0  # a `from __future__` holds for the cells after it

    def read(self, cell: int, *, only_imports: bool) -> None:
        name = f"<cell {cell}>"
        try:
            self.sources[name] = as_python(self.cells[cell])
            nodes, errors = parse_cell(self.sources[name])
        except UNREADABLE as error:
            self._fail(cell, 1, error)
            return
        for each in errors:
            self._fail(cell, 1, each)
        for node in nodes:
            try:
                if isinstance(node, IMPORTS) or not only_imports:
                    self._add(cell, name, node)
            except UNREADABLE as error:
                self._fail(cell, node.lineno, error)

    def failures_about(self, names: set[str]) -> list[Failure]:
        """Code that does not compile can only be searched as text."""
        return [
            each
            for each in self.failures
            if names & {*re.findall(r"\w+", self.cells[each[0]])}
        ]

    def _fail(self, cell: int, line: int, error: Exception) -> None:
        text = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        line = getattr(error, "lineno", None) or line
        failure = cell, line, Outcome(Kind.FAILED, text)
        if failure not in self.failures[-1:]:
            self.failures.append(failure)

    def _add(self, cell: int, name: str, node: ast.stmt) -> None:
        remover = WithoutChecks(self.checkers)
        code = compiled(remover.visit(node), name, self.flags)
        self.flags |= code.co_flags & __future__.annotations.compiler_flag
        statement = Statement(
            cell, node.lineno, marshal.dumps(code), frozenset(bound(node))
        )
        self.parsed.append(Parsed(node, statement, remover.found))


def make_plan(
    cells: dict[int, str],
    package_cells: set[int],
    tasks: list[Task],
    chosen: list[Task],
) -> Plan:
    reader = Reader(cells, {task.checker for task in tasks})
    for number in cells:
        reader.read(number, only_imports=number in package_cells)
    nodes = [each.node for each in reader.parsed]
    leftovers = {n for task in tasks for n in find_leftovers(nodes, task)}
    kept = [each for each in reader.parsed if each.node not in leftovers]
    places = {task: _place(kept, task, tasks) for task in tasks}
    if all(place is None for place in places.values()) or (
        package_cells and _is_another_chapter(cells, nodes, tasks)
    ):
        raise Unmarked("grade_no_tasks")
    own = answers_of(chosen)
    others = answers_of(tasks) - own
    steps = _steps(kept, {task: places[task] for task in chosen}, others)
    foreign = {*reader.failures_about(others)} - {*reader.failures_about(own)}
    failures = [each for each in reader.failures if each not in foreign]
    attempts = _attempts(reader, kept, chosen)
    return Plan(steps, reader.sources, failures, attempts)


def _steps(
    parsed: list[Parsed], places: dict[Task, int | None], others: set[str]
) -> list[Step]:
    """Less the code of the `others`, the answers that are not marked."""
    nodes = [each.node for each in parsed]
    vital = find_needed(nodes, answers_of(list(places)))
    vital |= {node for node in nodes if isinstance(node, IMPORTS)}
    skipped = find_dependent(nodes, others) - vital
    steps: list[Step] = []
    for index, each in enumerate(parsed):
        if each.node not in skipped:
            steps.append(replace(each.statement, is_needed=each.node in vital))
        steps += [Check(task) for task in places if places[task] == index]
    return steps + [Check(task, is_final=True) for task in places]


def _attempts(
    reader: Reader, parsed: list[Parsed], tasks: list[Task]
) -> Attempts:
    where = {p.node: (p.statement.cell, p.statement.line) for p in parsed}
    nodes, attempts = list(where), {}
    for task in tasks:
        answers = set(task.answers)
        lines = {failure[:2] for failure in reader.failures_about(answers)}
        if is_answered(nodes, task):
            lines |= {where[node] for node in find_needed(nodes, answers)}
        passed = [p.checkers.get(task.checker, answers) for p in parsed]
        is_renamed = any(map(answers.isdisjoint, passed))
        if lines or is_renamed:
            attempts[task.number] = lines
    return attempts


def _is_another_chapter(
    cells: dict[int, str], nodes: list[ast.stmt], tasks: list[Task]
) -> bool:
    """One of its variables may have an answer's name by chance."""
    code = "\n".join(cells.values())
    functions = {n.name for n in nodes if isinstance(n, DEFINITIONS)}
    return not any(
        task.checker in code or functions.intersection(task.answers)
        for task in tasks
    )


def _place(parsed: list[Parsed], task: Task, tasks: list[Task]) -> int | None:
    """After which statement a task is first judged.

    That is where the student checked it, since a later task may reuse the
    name of a helper or of a variable. But a later `def` is a new answer.
    """
    checks = [i for i, p in enumerate(parsed) if task.checker in p.checkers]
    definitions = [
        index
        for index, each in enumerate(parsed)
        if not each.statement.binds.isdisjoint(task.answers)
    ]
    is_shared = sum(other.answers == task.answers for other in tasks) > 1
    newer = [i for i in definitions if isinstance(parsed[i].node, DEFINITIONS)]
    if checks and (is_shared or checks[-1] >= max(newer, default=0)):
        return checks[-1]
    if not definitions:
        return None
    cell = parsed[(newer or definitions)[-1]].statement.cell
    return max(i for i, p in enumerate(parsed) if p.statement.cell == cell)

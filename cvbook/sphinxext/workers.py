"""Makes the outputs of all editions side by side, and puts them together."""

import multiprocessing
import shutil
import signal
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any

from cvbook.errors import Problems, raise_if_any
from cvbook.result import Result
from cvbook.run.execution import usable_cores
from cvbook.sphinxext.extension import EXTENSIONS
from cvbook.sphinxext.messages import own_problems
from cvbook.sphinxext.render import render
from cvbook.sphinxext.shelf import Shelf

# Longest first. Whatever a builder leaves in its folder joins the site.
WORKSHOPS = {"downloads": ("typst", "notebooks"), "site": ("html",)}


@dataclass
class Job:
    result: Result
    shelf: Shelf
    builders: tuple[str, ...]

    @property
    def made(self) -> list[Path]:
        return [self.shelf.folder / builder for builder in self.builders]

    def run(self, answer: Connection) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops it
        outcome, due = Problems(), self.shelf.changed_pages()
        with outcome.collected(), self.shelf.in_use(self.made):
            found = Problems()
            for builder in self.builders:
                with found.collected():
                    render(self.result, self.shelf.folder, builder, due)
                    due = []  # the next builder has them read
            raise_if_any(found)
        answer.send((list(outcome), self.result.notices))


def render_outputs(
    results: list[Result], site: Path, problems: Problems, fresh: bool = False
) -> None:
    jobs = [
        Job(result, Shelf(_workshop(result, name), result, fresh), builders)
        for name, builders in WORKSHOPS.items()
        for result in results
    ]
    due = [job for job in jobs if job.shelf.changed_pages()]
    answers = _run_all(due)
    for job in reversed(jobs):
        found, notices = answers.get(id(job), ([], job.shelf.before.notices))
        job.result.notices.extend(notices)
        problems += map(
            job.result.name_origins, own_problems(found, job.result)
        )
        for folder in [] if found else job.made:
            target = site / job.result.edition.folder
            shutil.copytree(folder, target, dirs_exist_ok=True)


def _workshop(result: Result, name: str) -> Path:
    return result.book.work / "outputs" / result.edition.language.code / name


def _run_all(waiting: list[Job]) -> dict[int, tuple[list[str], list[str]]]:
    """Forked, so that no process imports Sphinx or loads the runs again."""
    for name in EXTENSIONS if waiting else ():
        import_module(name)
    context = multiprocessing.get_context("fork")
    running: dict[Any, tuple[Job, Any]] = {}
    answers = {}
    try:
        while waiting or running:
            while waiting and len(running) < usable_cores() + 1:
                ours, theirs = context.Pipe(duplex=False)
                job = waiting.pop(0)
                process = context.Process(target=job.run, args=[theirs])
                running[ours] = job, process
                process.start()
                theirs.close()
            for pipe in wait(list(running)):
                job, process = running.pop(pipe)
                answers[id(job)] = _answer(pipe, job)
                process.join()
    finally:
        for _, process in running.values():
            if process.pid:
                process.kill()
                process.join()
    return answers


def _answer(pipe: Any, job: Job) -> tuple[list[str], list[str]]:
    with pipe:
        try:
            return pipe.recv()
        except EOFError:
            return [f"The {job.builders[0]} builder's process was killed."], []

"""Makes the outputs of all editions side by side, and puts them together."""

import gc
import json
import multiprocessing
import pickle
import shutil
import signal
import subprocess
import sys
from importlib import import_module
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any

from filelock import FileLock

from cvbook import memory
from cvbook.errors import BookError, Problems
from cvbook.files import write_whole
from cvbook.result import Result
from cvbook.run.execution import usable_cores
from cvbook.sphinxext.extension import EXTENSIONS
from cvbook.sphinxext.messages import own_problems
from cvbook.sphinxext.render import render
from cvbook.sphinxext.shelf import Shelf

# Longest first. Whatever a builder leaves in its folder joins the site.
BUILDERS = ("typst", "html", "notebooks")

Answer = tuple[list[str], list[str]]  # problems and notices


class Job:
    """One output of one edition."""

    def __init__(self, result: Result, builder: str, fresh: bool) -> None:
        self.result, self.builder = result, builder
        code = result.edition.language.code
        workshop = result.book.work / "outputs" / code / builder
        self.shelf = Shelf(workshop, result, fresh, is_site=builder == "html")
        self.made = workshop / builder

    def run(self, answer: Connection) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops it
        self.result.notices.clear()  # this process's copy
        found, due = Problems(), self.shelf.changed_pages()
        with found.collected(), self.shelf.in_use(self.made):
            render(self.result, self.shelf.folder, self.builder, due)
        answer.send((list(found), self.result.notices))


def render_outputs(
    results: list[Result], site: Path, problems: Problems, fresh: bool = False
) -> None:
    """In a new process, which forks: here Typst may have threads, and a
    forked copy would wait for them for ever."""
    start = f"import gc; gc.set_threshold{gc.get_threshold()}\n"
    start += f"from {__name__} import main; main()"
    command = [sys.executable, "-P", "-Xutf8", "-c", start]
    reply = site.with_name("reply.json")
    order = pickle.dumps((results, site, fresh, memory.in_use(), reply))
    pipes: Any = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as foreman:
        try:
            said = foreman.communicate(order)[1].decode(errors="replace")
        finally:
            foreman.terminate()
    if foreman.returncode:
        problems.append(said.strip() or "The builders' process was killed.")
        return
    answers = json.loads(reply.read_bytes())
    for result, (found, notices) in zip(results, answers, strict=True):
        result.notices.extend(notices)
        problems += map(result.name_origins, own_problems(found, result))


def _render_all(
    results: list[Result], site: Path, fresh: bool
) -> list[Answer]:
    jobs = [Job(r, builder, fresh) for builder in BUILDERS for r in results]
    made = _run_all([job for job in jobs if job.shelf.changed_pages()])
    answers: dict[str, Answer] = {r.edition.folder: ([], []) for r in results}
    for job in jobs:
        found, notices = made.get(job, ([], job.shelf.before.notices))
        folder = job.result.edition.folder
        answers[folder][0].extend(found)
        answers[folder][1].extend(notices)
        if not found:
            shutil.copytree(job.made, site / folder, dirs_exist_ok=True)
    return list(answers.values())


def _run_all(waiting: list[Job]) -> dict[Job, Answer]:
    """Forked, so that no process imports Sphinx or loads the runs again."""
    for name in EXTENSIONS if waiting else ():
        import_module(name)
    gc.freeze()  # or the exit would look through every module again
    context = multiprocessing.get_context("fork")
    running: dict[Any, tuple[Job, Any]] = {}
    answers = {}
    try:
        while waiting or running:
            while waiting and len(running) < usable_cores():
                ours, theirs = context.Pipe(duplex=False)
                job = waiting.pop(0)
                process = context.Process(target=job.run, args=[theirs])
                running[ours] = job, process
                process.start()
                theirs.close()
            for pipe in wait(list(running)):
                job, process = running.pop(pipe)
                answers[job] = _answer(pipe, job)
                process.join()
    finally:
        for _, process in running.values():
            if process.pid:
                process.kill()
                process.join()
    return answers


def _answer(pipe: Any, job: Job) -> Answer:
    with pipe:
        try:
            return pipe.recv()
        except EOFError:
            return [f"The {job.builder} builder's process was killed."], []


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    results, site, fresh, folder, reply = pickle.load(sys.stdin.buffer)
    # Those of a killed build may still be at work.
    lock = FileLock(results[0].book.work / "outputs.lock")
    try:
        with lock, memory.using(folder):
            write_whole(reply, json.dumps(_render_all(results, site, fresh)))
    except (BookError, OSError) as error:
        sys.exit(str(error))

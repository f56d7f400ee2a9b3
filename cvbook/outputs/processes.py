"""Gives each edition a process: Sphinx keeps its language in global state.

Each is forked from a server that has imported Sphinx, and that never runs
Typst, whose threads no fork would survive.
"""

import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from multiprocessing import forkserver
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from cvbook import memory
from cvbook.machine import make_room_for_sockets
from cvbook.problems import BookError, Problem
from cvbook.result import Result

# Or a book's own `random.py` could be imported, and a page read as ASCII.
SERVER_VARIABLES = {"PYTHONSAFEPATH": "1", "PYTHONUTF8": "1"}


def start_server() -> None:
    """Call it early, and the server imports while the pages are checked."""
    make_room_for_sockets()
    forkserver.set_forkserver_preload([f"{__package__}.preload"])
    before = {k: os.environ[k] for k in SERVER_VARIABLES if k in os.environ}
    os.environ.update(SERVER_VARIABLES)
    forkserver.ensure_running()
    for name in SERVER_VARIABLES:
        del os.environ[name]
    os.environ.update(before)


def side_by_side(
    render: Callable[[Result], list[Problem]], results: list[Result]
) -> list[Problem]:
    """For a `render` that spends its time `in_own_process`."""
    start_server()
    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(render, result) for result in results]
        try:
            return [problem for job in jobs for problem in job.result()]
        finally:
            # After Ctrl+C. A process may be only about to start.
            while wait(jobs, timeout=0.05).not_done:
                for process in multiprocessing.active_children():
                    if process.name == __name__:
                        process.kill()


def in_own_process(name: str, argument: Any) -> Any:
    """Calls the function of that `name`, which only the fork imports."""
    context = multiprocessing.get_context("forkserver")
    ours, theirs = context.Pipe(duplex=False)
    with ours:
        with theirs:
            given = theirs, memory.folder, name, argument
            context.Process(target=_answer, name=__name__, args=given).start()
        try:
            answer = ours.recv()
        except EOFError:
            raise BookError("The builders' process was killed.") from None
    if isinstance(answer, OSError):
        raise answer
    return answer


def _answer(pipe: Any, folder: Path | None, name: str, argument: Any) -> None:
    memory.folder = folder
    try:
        answer = resolve_name(name)(argument)
    except OSError as error:  # such as a full disk
        answer = error
    with suppress(BrokenPipeError):  # the command was killed
        pipe.send(answer)

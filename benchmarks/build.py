"""Times the author's loop on a scratch copy of the book. Use an idle machine.

Name the parts to time, or none for all. CPU seconds, given in brackets, vary
less with the machine's load.
"""

import argparse
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

import psutil

from cvbook.book import Book
from cvbook.machine import usable_cores
from cvbook.problems import Place
from cvbook.run.store import RunStore
from cvbook.source.parsing import read_page

ROOT = Path(__file__).parents[1]
CVBOOK = [sys.executable, "-m", "cvbook"]
PAGE = "chapters/01-kfold-by-hand"
MODULE = "cvutils/nested.py"
REPEATS = 5
RAN = re.compile(r"^ran +(\S+) +([\d.]+) s$", re.MULTILINE)

Times = list[tuple[float, float]]  # by the clock, and of the CPU


@contextmanager
def timed(times: Times) -> Iterator[None]:
    """The CPU time is the whole machine's: a build has many processes."""

    def now() -> tuple[float, float]:
        cpu = psutil.cpu_times()
        return time.monotonic(), cpu.user + cpu.system

    before = now()
    yield
    after = now()
    times.append((after[0] - before[0], after[1] - before[1]))


def show(what: str, times: Times) -> None:
    clock, cpu = map(statistics.median, zip(*times, strict=True))
    line = f"{what}: {clock:.1f} s [{cpu:.1f} s]"
    if len(times) > 1:
        line += f", median of {len(times)}, slowest {max(times)[0]:.1f} s"
    print(line, flush=True)


def build(book: Path, times: Times, *options: str) -> str:
    command = [*CVBOOK, "build", "--book", str(book), *options]
    with timed(times):
        return subprocess.check_output(command, encoding="utf-8")


def append(path: Path, text: str) -> None:
    with path.open("a", encoding="utf-8") as file:
        file.write(f"\n{text}\n")


def time_first(book: Path) -> None:
    # So that the scheduler has no earlier timings to lean on.
    shutil.rmtree(book / "_build", ignore_errors=True)
    build(book, times := Times())
    show("a first build of both editions", times)


def list_cells(book: Path) -> None:
    """From the stored runs, which two kernels made side by side."""
    build(book, [])
    own, cells = Book.at(book), list[tuple[float, Place]]()
    for name in own.contents().files.values():
        page = read_page(own, name)
        times = RunStore(own).load(page)[0].cell_seconds
        cells += zip(times, (cell.place for cell in page.cells), strict=True)
    print(f"{len(cells)} cells: {sum(seconds for seconds, _ in cells):.0f} s")
    for seconds, place in sorted(cells, reverse=True)[:10]:
        print(f"{seconds:8.1f} s  {place}")


def time_prose(book: Path) -> None:
    """A first edit of the original outdates a translation, so both change."""
    build(book, [])
    for what, folder, sentence in [
        ("an English edit", "editions/en", "More."),
        ("a first Ukrainian edit", ".", "Ще речення."),
        ("a further edit of that section", ".", "І ще одне."),
    ]:
        times: Times = []
        for page in sorted((book / folder).glob("chapters/0*.md"))[:REPEATS]:
            append(page, sentence)
            if ran := RAN.findall(build(book, times)):
                sys.exit(f"A prose edit executed {ran}.")
        show(f"a whole build after {what}", times)


def time_module(book: Path) -> None:
    build(book, [])
    append(book / MODULE, "# An edit.")
    times: Times = []
    output = build(book, times)
    show(f"a whole build after an edit of {MODULE}", times)
    ran = sorted(name for name, _ in RAN.findall(output))
    print(f"    ran {', '.join(ran)}; reused {output.count('reused  ')} pages")


def time_serve(book: Path) -> None:
    command = [*CVBOOK, "serve", "--book", str(book), "--port", "0"]
    at_rest: Times = []
    busy: Times = []
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            for number in range(1, REPEATS + 1):
                address = address_at_rest(server)
                with timed(at_rest):
                    save_and_see(book, address, f"Правка{'а' * number}.")
                time.sleep(2)  # the whole build is now under way
                with timed(busy):
                    save_and_see(book, address, f"Правка{'б' * number}.")
        finally:
            server.terminate()
    show("serve, from a save to the new page", at_rest)
    show("serve, the same while it makes the PDF", busy)


def address_at_rest(server: "subprocess.Popen[str]") -> str:
    said = ""
    for line in server.stdout or ():
        said += line
        if "failed" in line:
            break
        if found := re.match(r"Serving (\S+)", line):
            return found[1]
    sys.exit(f"The preview failed:\n{said}")


def save_and_see(book: Path, address: str, word: str) -> None:
    """One word, because the page may make a space a no-break one."""
    append(book / f"{PAGE}.md", word)
    for _ in range(1000):
        time.sleep(0.25)  # as often as an open page asks
        with urlopen(f"{address}{PAGE}.html") as page:
            if word.encode() in page.read():
                return
    sys.exit("The edit was never shown.")


def time_quick(book: Path) -> None:
    times: Times = []
    for _ in range(2):  # the first may fill the type checker's cache
        with timed(times):
            subprocess.run(
                ["make", "quick"], cwd=ROOT, check=True, stdout=subprocess.PIPE
            )
    show("make quick", times[1:])


PARTS: dict[str, Callable[[Path], None]] = {
    "first": time_first,
    "cells": list_cells,
    "prose": time_prose,
    "serve": time_serve,
    "module": time_module,
    "quick": time_quick,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    names = parser.parse_args().parts or list(PARTS)
    if unknown := set(names) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    print(f"cores: {usable_cores()}")
    with tempfile.TemporaryDirectory() as scratch:
        book, runs = Path(scratch) / "book", "_build/work/runs"
        skipped = shutil.ignore_patterns(".*", "_build")
        shutil.copytree(ROOT, book, ignore=skipped)
        if (ROOT / runs).is_dir():
            shutil.copytree(ROOT / runs, book / runs)
        for name in names:
            PARTS[name](book)


if __name__ == "__main__":
    main()

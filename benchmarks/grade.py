"""Times `cvbook grade` on a class of full solutions. Use an idle machine.

Build the book first. Half of the class hands in each edition's notebook.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from cvbook.machine import usable_cores

ROOT = Path(__file__).parents[1]


def main() -> None:
    sys.path.insert(0, str(ROOT))
    from tests.cvbook.grade import students

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--site", type=Path, default=ROOT / "_build" / "site")
    options = parser.parse_args()
    paths = sorted(options.site.glob("**/notebooks/tasks.ipynb"))
    if not paths:
        parser.error(f"{options.site} has no task notebook. Build the book.")
    solutions = students.reference_solutions(ROOT)
    notebooks = [students.filled(path, solutions) for path in paths]
    with tempfile.TemporaryDirectory() as name:
        folder, out = Path(name, "in"), Path(name, "marks.csv")
        for number in range(options.count):
            notebook = notebooks[number % len(notebooks)]
            students.hand_in(folder / f"{number:02}.ipynb", notebook)
        seconds = time_grading(folder, out)
        totals = [row["total"] for row in students.read_marks(out).values()]
    if totals != [str(len(solutions))] * options.count:
        sys.exit(f"Not every solution got full marks: {totals}")
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"{options.count} full solutions on {usable_cores()} cores: "
        f"{seconds:.0f} s ({used.ru_utime + used.ru_stime:.0f} s of CPU)"
    )


def time_grading(folder: Path, out: Path) -> float:
    command = [sys.executable, "-m", "cvbook", "grade", str(folder)]
    started = time.monotonic()
    subprocess.run([*command, "--out", str(out)], cwd=ROOT, check=True)
    return time.monotonic() - started


if __name__ == "__main__":
    main()

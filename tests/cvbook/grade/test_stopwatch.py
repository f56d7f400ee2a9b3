"""Time and memory are read off real processes, which also report their own."""

import mmap
import subprocess
import sys

import psutil
import pytest

from cvbook.grade.inside import processes

WORKER = """\
import os, time
from signal import SIGSTOP
from cvbook.grade.inside.processes import Stopwatch, fork

def work():
    while time.process_time() < 0.3:
        os.stat("/")  # so that both the user's and the system's time count
    return 0

def spin():
    while True:
        pass

def report(stopwatch, interval):
    stopwatch.tick(interval)
    print(stopwatch.seconds)
"""


def run(code):
    """In a process of its own, since the stopwatch counts every child."""
    done = subprocess.run(
        [sys.executable, "-c", WORKER + code], capture_output=True, check=True
    )
    return float(done.stdout)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "start",
    ["work()", "os.waitpid(fork(work), 0)"],
    ids=["a child's", "a grandchild's that has ended"],
)
def test_work_counts(start):
    seconds = run(f"""
def child():
    {start}
    os.kill(os.getpid(), SIGSTOP)
stopwatch = Stopwatch()
os.waitpid(fork(child), os.WUNTRACED)
report(stopwatch, 0)
""")
    # The child spent 0.3 s by its own clock. /proc counts in hundredths.
    assert seconds == pytest.approx(0.3, abs=0.1)


def test_a_process_that_does_not_want_a_core_is_charged_the_interval():
    code = """
os.waitpid(fork(lambda: os.kill(os.getpid(), SIGSTOP)), os.WUNTRACED)
report(Stopwatch(), 500)
"""
    assert run(code) == 500


def test_a_process_that_wants_a_core_is_charged_only_its_work():
    code = """
reader, writer = os.pipe()
fork(lambda: os.write(writer, b".") and spin())
os.read(reader, 1)
report(Stopwatch(), 500)
"""
    assert run(code) < 500


def test_the_gauge_reads_the_address_space():
    size = processes.open_gauge()
    with mmap.mmap(-1, 500 * processes.MB):  # untouched, so not resident
        expected = psutil.Process().memory_info().vms
        assert size() == pytest.approx(expected, abs=5 * processes.MB)

"""A busy machine does not use up a solution's time."""

import os

import pytest

from cvbook.grade.inside import processes


@pytest.mark.parametrize(
    ("state", "worked", "counted"), [("R", 0, 0), ("R", 1, 1), ("S", 0, 5)]
)
def test_of_five_seconds(monkeypatch, state, worked, counted):
    fields = [state, *["0"] * 20]
    monkeypatch.setattr(processes, "_status", lambda pid: fields)
    stopwatch = processes.Stopwatch(os.getpid())
    fields[processes.USER_TIME] = str(worked * os.sysconf("SC_CLK_TCK"))
    stopwatch.tick(5)
    assert stopwatch.seconds == counted

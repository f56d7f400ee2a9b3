"""What a submission's code sees in place of Jupyter and of a person."""

import linecache
import os
import signal
import sys
import tempfile
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any


class Idle:
    """Stands for IPython: `!pip install` and `%cd` must not run here."""

    def __getattr__(self, name: str) -> "Idle":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any, **options: Any) -> "Idle":
        return self


def move_into(home: Path) -> None:
    """With no terminal: output is dropped, and `input()` raises."""
    os.setsid()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    os.close(nowhere)
    os.chdir(home)
    sys.path.insert(0, str(home))
    tempfile.tempdir = os.environ["HOME"] = os.environ["TMPDIR"] = str(home)


def make_namespace(
    imported: dict[str, Any], sources: dict[str, str]
) -> dict[str, Any]:
    """A real `__main__`, which pickle and dataclasses look for."""
    for name, text in sources.items():  # so that a verdict can quote a line
        linecache.cache[name] = len(text), None, text.splitlines(True), name
    module = sys.modules["__main__"] = ModuleType("__main__")
    names = vars(module)
    names.update(imported, get_ipython=Idle(), display=Idle())
    # The data cell unpacks where the skipped first cell would have told it.
    names["_package_folder"] = SimpleNamespace(name=Path.home() / ".package")
    return names

"""What a submission's code sees in place of Jupyter and of a person."""

import builtins
import getpass
import linecache
import os
import signal
import sys
import tempfile
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from IPython.core.interactiveshell import InteractiveShell


class Idle:
    """Stands for IPython: `!pip install` and `%cd` must not run here."""

    def __getattr__(self, name: str) -> "Idle":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any, **options: Any) -> "Idle":
        return self


def refuse_input() -> None:
    def refuse(*arguments: Any, **options: Any) -> str:
        raise EOFError("input()")

    builtins.input = getpass.getpass = refuse
    sys.breakpointhook = Idle()


def leave_kernel() -> None:
    """A fork must not write to the kernel's sockets. Output is dropped."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8")
    if InteractiveShell.initialized():
        type(InteractiveShell.instance()).clear_instance()
    signal.set_wakeup_fd(-1)
    tempfile.tempdir = os.environ["TMPDIR"] = str(Path.cwd())


def make_namespace(
    imported: dict[str, Any], sources: dict[str, str]
) -> dict[str, Any]:
    """A real `__main__`, which pickle and dataclasses look for."""
    for name, text in sources.items():  # so that a verdict can quote a line
        linecache.cache[name] = len(text), None, text.splitlines(True), name
    module = sys.modules["__main__"] = ModuleType("__main__")
    names = vars(module)
    names.update(imported, get_ipython=Idle(), exit=sys.exit, quit=sys.exit)
    # The data cell unpacks where the skipped first cell would have told it.
    names["_package_folder"] = SimpleNamespace(name=tempfile.mkdtemp())
    return names

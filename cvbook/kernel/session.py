"""Fixes a kernel's settings before a page, and reports on it afterwards."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from cvbook.kernel import display
from cvbook.kernel.again import Again
from cvbook.kernel.asked import Asked
from cvbook.kernel.asserts import Recorder
from cvbook.kernel.probe import Probe
from cvbook.kernel.settings import fix_settings


class Session:
    def __init__(self, shell: Any, root: str, package: str | None) -> None:
        """With a `package`, even an empty name, cells can run again."""
        fix_settings()
        display.start(shell)
        self.root, self.probe = root, Probe(Path(root))
        self.asked, self.asserts = Asked(self.probe.watches), Recorder()
        shell.ast_transformers.append(self.asserts)
        shell.events.register("pre_run_cell", self.probe.before_cell)
        if package is not None:
            self.again = Again(shell, package)
        sys.path.insert(
            0, root
        )  # the book's own package, not an installed one

    def save(self, target: str) -> None:
        probe = self.probe
        journal = {
            "inputs": {self._name(p): seen for p, seen in probe.read.items()},
            "reads": [
                sorted(map(self._name, paths))
                for paths in probe.read_by_cell[1:]
            ],
            "written": self._in_book(probe.written),
            "created": self._in_book(probe.created),
            "modules": self.asked.modules(),
            "variables": sorted(self.asked.variables),
            "passed": {
                key: (operands, self.asserts.measures.of[key])
                for key, operands in self.asserts.passed.items()
            },
            "failed": self.asserts.failed,
        }
        Path(target).write_text(json.dumps(journal), encoding="utf-8")

    def _in_book(self, paths: set[Path]) -> list[str]:
        own = (path for path in paths if path.is_relative_to(self.root))
        return sorted(
            self._name(p) for p in own if "__pycache__" not in p.parts
        )

    def _name(self, path: Path) -> str:
        """From the book's root, so that the book can be moved."""
        return str(path).removeprefix(f"{self.root}{os.sep}")

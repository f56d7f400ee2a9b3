"""Notes the libraries and variables that a page asks for.

Those that are absent count too, since their coming may change a result.
"""

import functools
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

# They stand between `os.environ` and whoever asked.
GO_BETWEENS = {"os", "posixpath", "collections.abc"}


class Asked:
    def __init__(self, is_the_books: Callable[[Path], bool]) -> None:
        self._tried: set[str] = set()
        self.variables: set[str] = set()
        finder: Any = self
        sys.meta_path.insert(0, finder)
        self._watch_variables(
            functools.cache(lambda file: is_the_books(Path(file)))
        )

    def find_spec(self, name: str, *rest: Any) -> None:
        self._tried.add(name)

    def modules(self) -> list[str]:
        names = self._tried | sys.modules.keys()
        return sorted({name.partition(".")[0] for name in names})

    def _watch_variables(self, is_the_books: Callable[[str], bool]) -> None:
        """Libraries read many that differ from one terminal to the next."""
        mapping: Any = type(os.environ)
        read = mapping.__getitem__

        def noted(environment: Any, name: Any) -> Any:
            caller = sys._getframe(1)
            while caller.f_globals.get("__name__") in GO_BETWEENS:
                caller = caller.f_back or sys._getframe()
            if is_the_books(caller.f_code.co_filename):
                self.variables.add(os.fsdecode(name))
            return read(environment, name)

        mapping.__getitem__ = noted

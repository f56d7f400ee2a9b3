"""Undoes what a submission's cells have patched under the checkers."""

import builtins
import sys
from pathlib import Path
from types import FunctionType, ModuleType

ABSENT = object()


class Snapshot:
    """The book's modules, their classes and functions, and what they call."""

    def __init__(self, package: str, root: Path) -> None:
        self.modules = {
            name: module
            for name, module in sys.modules.items()
            if name.split(".")[0] == package or _is_beside(module, root)
        }
        values = [v for m in self.modules.values() for v in vars(m).values()]
        own = [
            value
            for value in values
            if isinstance(value, type | FunctionType)
            and value.__module__ in self.modules
        ]
        classes = [value for value in own if isinstance(value, type)]
        self.owners = [
            (owner, dict(vars(owner)))
            for owner in (*self.modules.values(), *classes)
        ]
        self.code = {f: f.__code__ for f in own if isinstance(f, FunctionType)}
        libraries = {v for v in values if isinstance(v, ModuleType)}
        # Only functions: a library's other names are its own working state.
        self.libraries = [
            (module, {n: v for n, v in vars(module).items() if callable(v)})
            for module in (builtins, *libraries - {sys})
        ]

    def restore(self) -> None:
        for owner, names in (*self.libraries, *self.owners):
            now = vars(owner)
            for name, value in names.items():
                if now.get(name, ABSENT) is not value:
                    setattr(owner, name, value)
        for owner, names in self.owners:
            for name in vars(owner).keys() - names.keys():
                if not isinstance(vars(owner)[name], ModuleType):
                    delattr(owner, name)
        for function, code in self.code.items():
            function.__code__ = code
        sys.modules.update(self.modules)


def _is_beside(module: ModuleType, root: Path) -> bool:
    """A lecturer's own module, in the book's folder or beside a page."""
    path = Path(vars(module).get("__file__") or "/")
    return root in (path.parent, path.parent.parent) and not (
        module.__name__.startswith("cvbook")
    )

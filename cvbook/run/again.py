"""Runs in the kernel: lets a cell run again, in another language's words.

That run starts from the state before the cell, and leaves no trace for the
original's cells. The names that it binds are kept for its own language.
"""

import copy
import importlib
import random
import re
from typing import Any

import numpy as np

GLOBAL = "__cvbook_again__"
GENERATORS = np.random.Generator | np.random.RandomState | random.Random


class Again:
    def __init__(self, shell: Any, probe: Any, package: str) -> None:
        self.shell, self.probe, self.package = shell, probe, package
        self.own: dict[str, dict[str, Any]] = {}  # by language
        self.is_on = False
        self._before: dict[str, Any] = {}
        self._copies: dict[str, Any] = {}
        self._names: set[str] = set()
        self._repeated: set[str] = set()  # the languages of the last cell

    def before_cell(self, info: Any) -> None:
        if self.is_on:
            return
        now = dict(self.shell.user_ns)
        for code in self.own.keys() - self._repeated:
            for name in _rebound(self._before, now):
                self.own[code].pop(name, None)
        self._before, self._repeated = now, set()
        self._names = set(re.findall(r"[^\W\d_]\w*", info.raw_cell))
        self._copies = {
            name: _copy(value)
            for name, value in now.items()
            if name in self._names or isinstance(value, GENERATORS)
        }
        self._random = np.random.get_state(), random.getstate()

    def reads_own(self, code: str) -> bool:
        return not self._names.isdisjoint(self.own.get(code, ()))

    def enter(self, code: str) -> None:
        self._speak(code)
        asserts = self.probe.asserts
        self.shell.ast_transformers.remove(asserts)
        self._saved = (
            dict(self.shell.user_ns),
            (np.random.get_state(), random.getstate()),
            asserts.passed,
        )
        asserts.passed = {}  # a function of an earlier cell may assert
        copies = {name: _copy(value) for name, value in self._copies.items()}
        self._start = self._before | copies | self.own.setdefault(code, {})
        self._restore(self._start, self._random)
        self.is_on = self.probe.is_repeating = True

    def leave(self, code: str, original: str) -> None:
        now, asserts = self.shell.user_ns, self.probe.asserts
        self.own[code] |= {n: now[n] for n in _rebound(self._start, now)}
        self._repeated.add(code)
        names, states, asserts.passed = self._saved
        self._restore(names, states)
        asserts.failed = None
        self.shell.ast_transformers.append(asserts)
        self.is_on = self.probe.is_repeating = False
        self._speak(original)

    def _restore(self, names: dict[str, Any], states: tuple[Any, Any]) -> None:
        """In place: it is the globals of the page's functions."""
        for name in self.shell.user_ns.keys() - names.keys():
            del self.shell.user_ns[name]
        self.shell.user_ns.update(names)
        np.random.set_state(states[0])
        random.setstate(states[1])

    def _speak(self, code: str) -> None:
        if self.package:
            package = importlib.import_module(self.package)
            if hasattr(package, "set_language"):
                package.set_language(code)


def _rebound(before: dict[str, Any], now: dict[str, Any]) -> list[str]:
    return [n for n in now if n not in before or now[n] is not before[n]]


def _copy(value: Any, depth: int = 3) -> Any:
    """Of what a cell may change in place; a fitted model would cost more."""
    if type(value) is list and depth:
        return [_copy(item, depth - 1) for item in value]
    if type(value) is dict and depth:
        return {key: _copy(item, depth - 1) for key, item in value.items()}
    is_table = type(value).__name__ in ("DataFrame", "Series")
    if isinstance(value, np.ndarray | set | GENERATORS) or is_table:
        return copy.deepcopy(value)
    return value

"""Runs in the kernel before a page: fixes its settings, notes what it reads.

A run is reused only while every file that it read is unchanged. Installed
libraries are left out here, and are judged by their versions in `store.py`.
"""

import hashlib
import json
import os
import site
import sys
import sysconfig
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

MISSING = "missing"


def digest(path: Path) -> str:
    """A file's content, or a folder's names, as a short string."""
    content: bytes | None
    try:
        if path.name.endswith("-wal") and not path.stat().st_size:
            content = None  # SQLite leaves an empty one after mere reading
        elif path.is_dir():
            names = {entry.name for entry in path.iterdir()} - {"__pycache__"}
            content = os.fsencode("/".join(sorted(names)))
        else:
            content = path.read_bytes() if path.is_file() else None
    except OSError:
        content = None
    return MISSING if content is None else hashlib.sha256(content).hexdigest()


class Probe:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.read: dict[Path, str] = {}
        self.written: set[Path] = set()
        self.created: set[Path] = set()  # those of them that were not there
        self.read_by_cell: list[set[Path]] = [set()]  # the first is ours
        self.asserts: Any = None
        self.asked: Any = None
        self.is_repeating = False  # cells, in another language
        libraries = [
            *site.getsitepackages(),
            site.getusersitepackages(),
            sysconfig.get_path("stdlib"),
            *("/proc", "/sys", "/dev"),
        ]
        # The packaged book lies inside a library, and a checkout's
        # environment lies inside the book: the deeper folder decides.
        self.is_watched = {Path(name).resolve(): False for name in libraries}
        self.is_watched[root] = True
        self.is_hashing = False

    def __call__(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self._note(arguments[0], bool(arguments[2] & os.O_CREAT))
        elif event == "os.rename":
            self._note(arguments[1], True)
        elif event == "subprocess.Popen":
            self._note_scripts(arguments[1], arguments[2] or ".")
        elif event == "os.system":
            self._note_scripts([arguments[0]], ".")
        elif event == "sqlite3.connect":
            self._note_database(os.fsdecode(arguments[0]))
        elif event in ("os.listdir", "os.scandir"):
            caller = sys._getframe(1).f_code.co_filename
            if "importlib" not in caller:
                self._note(arguments[0] or ".", False)

    def _note_scripts(self, command: Any, folder: Any) -> None:
        """What a child reads is not seen, but its script is named."""
        for part in map(os.fsdecode, command):
            for word in (part, *part.split()):  # it may be a shell's line
                if word.endswith(".py"):
                    self._note(Path(os.fsdecode(folder), word), False)

    def _note_database(self, name: str) -> None:
        """So that it counts outside the book too, and notebooks bring it."""
        if name.startswith("file:"):
            name = unquote(urlsplit(name).path)
        if name not in ("", ":memory:"):
            self._note(name, False)
            self._note(f"{name}-wal", False)  # rows not yet in the file

    def _note(self, name: Any, is_written: bool) -> None:
        if self.is_hashing or isinstance(name, int):
            return
        path = _absolute(os.fsdecode(name))
        if not self.watches(path):
            return
        if is_written:
            self.written.add(path)
            if not os.path.lexists(path):
                self.created.add(path)
        elif path.suffix == ".pyc":
            # Bytecode is trusted by size and whole seconds, so it can be
            # older than its source. Python now reads the source instead.
            raise FileNotFoundError(name)
        elif path not in self.written:
            self.read_by_cell[-1].add(path)
            if path not in self.read:
                self.is_hashing = True
                self.read[path] = digest(path)
                self.is_hashing = False

    def watches(self, path: Path) -> bool:
        real = path.resolve()
        for folder in (real, *real.parents):
            if folder in self.is_watched:
                return self.is_watched[folder]
        return True

    def before_cell(self, _: Any) -> None:
        if not self.is_repeating:
            self.read_by_cell.append(set())

    def save(self, target: str) -> None:
        passed = self.asserts.passed.values()
        journal = {
            "inputs": {self._name(p): seen for p, seen in self.read.items()},
            "reads": [
                sorted(map(self._name, paths))
                for paths in self.read_by_cell[1:]
            ],
            "written": self._in_book(self.written),
            "created": self._in_book(self.created),
            "modules": self.asked.modules(),
            "variables": sorted(self.asked.variables),
            "evaluations": [each for passes in passed for each in passes],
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


def _absolute(name: str) -> Path:
    """After a link, `..` leads to the parent of its target."""
    path = Path(name).absolute()
    for folder in (path, *path.parents):
        if folder.name == "..":
            return folder.resolve() / path.relative_to(folder)
    return path


def start(root: str, shell: Any, package: str | None = None) -> Probe:
    import matplotlib.figure  # noqa: F401 (its own files are no inputs)

    # Python hides these by default. ResourceWarning stays hidden: it comes
    # whenever the collector runs, so it would fail builds at random.
    for kind in (DeprecationWarning, PendingDeprecationWarning, ImportWarning):
        warnings.simplefilter("default", kind)
    probe = Probe(Path(root))
    sys.addaudithook(probe)
    # Only now, so that a run counts these modules among what it read.
    from cvbook.run import asked, asserts, display

    probe.asked = asked.Asked(probe.watches)
    display.start(shell)
    probe.asserts = shell.user_ns[asserts.GLOBAL] = asserts.Recorder()
    shell.ast_transformers.append(probe.asserts)
    shell.events.register("pre_run_cell", probe.before_cell)
    if package is not None:
        from cvbook.run import again

        own = shell.user_ns[again.GLOBAL] = again.Again(shell, probe, package)
        shell.events.register("pre_run_cell", own.before_cell)
    sys.path.insert(0, root)  # the book's own package, not an installed one
    return probe

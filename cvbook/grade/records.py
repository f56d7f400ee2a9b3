"""What the command and a submission's watcher tell each other."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path, PurePosixPath

LONGEST_TEXT = 2000  # of an outcome


@dataclass(frozen=True)
class Task:
    number: str  # names its column
    page: str
    checker: str
    call: str  # such as "check_sum(add)"
    answers: tuple[str, ...]  # the names that the student defines
    starters: frozenset[str]  # their definitions as handed out, as `ast.dump`
    setup: str  # the page's code that makes the checker
    imports: str  # those of the page's scaffold


@dataclass(frozen=True)
class Limits:
    megabytes: int
    seconds: int  # for a step
    cells: int  # seconds, after which only what the answers need is run
    notebook: int  # seconds, after which nothing is


class Kind(StrEnum):
    PASSED = auto()
    FAILED = auto()
    MISSING = auto()
    NO_VERDICT = auto()
    TIME = auto()
    MEMORY = auto()
    CRASH = auto()
    UNREACHED = auto()


@dataclass(frozen=True)
class Outcome:
    kind: Kind
    text: str = ""

    @property
    def is_fatal(self) -> bool:
        """Such code is not run a second time."""
        return self.kind in (Kind.TIME, Kind.MEMORY, Kind.CRASH)

    @property
    def lacks_a_name(self) -> bool:
        """A later cell may yet define it."""
        return self.kind is Kind.MISSING or "NameError" in self.text


@dataclass(frozen=True)
class Statement:
    cell: int
    line: int
    code: bytes  # compiled and marshalled
    binds: frozenset[str]
    is_needed: bool = True  # by an answer


@dataclass(frozen=True)
class Check:
    task: Task
    is_final: bool = False  # made once the whole notebook has run
    is_needed = True


Step = Statement | Check
Failure = tuple[int, int, Outcome]  # with its cell and line
# For each task that was tried, the cells and lines that its answer rests on.
Attempts = dict[str, set[tuple[int, int]]]


@dataclass(frozen=True)
class Plan:
    steps: list[Step]
    sources: dict[str, str]  # of the cells, by the file name in their code
    failures: list[Failure]  # of code that does not compile
    attempts: Attempts


@dataclass(frozen=True)
class Job:
    root: Path  # the book's
    package: str
    language: str
    tasks: list[Task]
    limits: Limits
    readable: list[Path] | None  # or else the code is not confined
    plan: Plan = Plan([], {}, [], {})  # until a notebook is read


@dataclass(frozen=True)
class Marks:
    name: str  # of the file, from the submissions' folder
    language: str | None = None  # unknown if the file cannot be read
    verdicts: dict[str, Outcome] = field(default_factory=dict)  # by number
    failures: list[Failure] = field(default_factory=list)
    attempts: Attempts = field(default_factory=dict)
    is_cut_short: bool = False  # by a limit for the whole notebook
    problem: str = ""  # why there are no verdicts: a key in language.toml

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    def numbers(self, kind: Kind) -> list[str]:
        return [n for n, each in self.verdicts.items() if each.kind is kind]


@dataclass(frozen=True)
class Student:
    place: PurePosixPath  # the export's folder, or else a loose file itself
    name: str = ""
    id: str = ""

    @property
    def title(self) -> str:
        """Names the feedback."""
        return str(self.place / "_".join(filter(None, [self.name, self.id])))


@dataclass(frozen=True)
class Row:
    student: Student
    files: list[Marks]

    @property
    def marked(self) -> list[Marks]:
        return [each for each in self.files if not each.problem]

    @property
    def passed(self) -> set[str]:
        """Of several files, each task takes its best mark."""
        return {n for each in self.files for n in each.numbers(Kind.PASSED)}

"""`_config.yml`: the keys that cvbook honours, and a notice for the rest."""

import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from cvbook.files import read_text
from cvbook.problems import BookError, Place, Problem, notice, raise_if_any

Kind = tuple[str, tuple[type, ...]]
TEXT: Kind = ("text (put it in quotes)", (str, int, float))
NAMES: Kind = ("a name or a list of them", (str, list))
CHOICE: Kind = ("all, none, or a list of numbers", (str, int, list))
FLAG: Kind = ("true or false", (bool,))
GROUP: Kind = ("a group of `key: value` lines", (dict,))
SPHINX = "sphinx.config."
SOLUTIONS = f"{SPHINX}cvbook_solutions"
WHEEL = f"{SPHINX}cvbook_wheel"
ASSIGNMENTS = f"{SPHINX}cvbook_assignments"
SUBSTITUTIONS = ["parse.myst_substitutions", f"{SPHINX}myst_substitutions"]
HONOURED = {
    **dict.fromkeys(["title", "copyright", "institution", "year"], TEXT),
    **dict.fromkeys(["licence", "license", "logo", "repository.url"], TEXT),
    **dict.fromkeys(["html.baseurl", "html.favicon"], TEXT),
    **dict.fromkeys(["author", "bibtex_bibfiles", "exclude_patterns"], NAMES),
    "html.extra_footer": TEXT,
    "only_build_toc_files": FLAG,
    "execute.timeout": ("a whole number of seconds", (int,)),
    "parse.myst_enable_extensions": NAMES,
    "parse.myst_substitutions": GROUP,
    "parse.myst_url_schemes": NAMES,
    "sphinx.extra_extensions": NAMES,
    "sphinx.local_extensions": GROUP,
    "sphinx.recursive_update": FLAG,
    f"{SPHINX}extensions": NAMES,
    f"{SPHINX}cvbook_strict": FLAG,
    **dict.fromkeys([f"{SPHINX}language", f"{SPHINX}project"], TEXT),
    f"{SPHINX}cvbook_subtitle": TEXT,
    f"{SPHINX}cvbook_summary": TEXT,
    f"{SPHINX}cvbook_package": TEXT,
    WHEEL: GROUP,
    ASSIGNMENTS: GROUP,
    SOLUTIONS: CHOICE,
}
GROUPS = {key.rpartition(".")[0] for key in HONOURED} | {"latex"}
# The book's markup and theme do the work of these, and would clash with them.
BUILT_IN = {
    *("cvbook.extension", "myst_parser", "sphinx_design"),
    *("sphinx_copybutton", "sphinx_togglebutton"),
}
# What cvbook does anyway. `jupyter-book build` needs to be told.
AGREED = {
    "html.use_multitoc_numbering": False,
    "latex.use_jupyterbook_latex": False,
}
REASONS = {
    r"execute\.|sphinx\.config\.nb_(execution|output_stderr)": (
        "cvbook runs every page itself, and any error or warning fails it"
    ),
    r"latex\.|sphinx\.config\.latex": "the PDF is set by Typst",
    r"launch_buttons": "each page offers its notebook as a download",
    r"html\.|repository\.|sphinx\.config\.(mathjax|pygments|html_"
    r"(?!static_path|css_files|js_files|extra_path|logo|favicon|baseurl))": (
        "the site has a theme of its own"
    ),
    r"sphinx\.config\.(include_patterns|master_doc|root_doc|external_toc)": (
        "the pages are those that _toc.yml lists"
    ),
    r"sphinx\.config\.(numfig|math_numfig|suppress_warnings|nb_custom|"
    r"nb_mime|nb_render_markdown|bibtex_default_style|bibtex_cite_id)": (
        "cvbook sets it"
    ),
}


@dataclass
class Config:
    name: str  # of the file
    values: dict[str, Any] = field(default_factory=dict)  # by dotted key
    lines: dict[str, int] = field(default_factory=dict)
    notices: list[Problem] = field(default_factory=list)

    def place(self, key: str) -> Place:
        return Place(self.name, self.lines.get(key, 1))

    def ignored(self, key: str, reason: str) -> Problem:
        return notice(self.place(key), f"{key} is ignored: {reason}.")

    def text(self, key: str) -> str:
        return str(self.values.get(key, "")).strip()

    def names(self, key: str) -> list[str]:
        return self.values.get(key, [])

    def is_strict(self) -> bool:
        return bool(self.values.get(f"{SPHINX}cvbook_strict"))

    def extensions(self) -> list[tuple[str, str]]:
        """The author's own, each with the key that names it."""
        keys = ["sphinx.extra_extensions", "sphinx.local_extensions"]
        return [
            (key, name)
            for key in (*keys, f"{SPHINX}extensions")
            for name in self.names(key)
            if name not in BUILT_IN
        ]

    def nested(self) -> dict[str, Any]:
        """The honoured keys, in the shape of the file."""
        tree: dict[str, Any] = {}
        for key, value in self.values.items():
            *groups, last = key.split(".", 2)
            branch = tree
            for group in groups:
                branch = branch.setdefault(group, {})
            branch[last] = value
        return tree


def read_yaml(path: Path, name: str = "") -> tuple[dict[str, Any], yaml.Node]:
    """Its data, and its nodes, which know their lines."""
    name = name or path.name
    text = read_text(path, name)
    try:
        data, tree = _load(text)
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", error)
        raise BookError(
            f"not valid YAML: {problem}. Indent with spaces, and quote a text "
            "that holds a colon.",
            Place(name, mark.line + 1 if mark else 0),
        ) from None
    if not isinstance(data, dict) or tree is None:
        raise BookError("expected a YAML mapping.", Place(name))
    return copy.deepcopy(data), tree


@lru_cache(maxsize=8)
def _load(text: str) -> tuple[Any, yaml.Node | None]:
    return yaml.safe_load(text), yaml.compose(text, yaml.SafeLoader)


def read_config(path: Path) -> Config:
    data, tree = read_yaml(path)
    config = Config(path.name)
    for key, line in _lines(tree, ""):
        if key in config.lines and key.rpartition(".")[0] in GROUPS:
            later = f"stands again on line {line}, and only that one counts."
            config.notices.append(notice(config.place(key), f"{key} {later}"))
        config.lines[key] = line
    raise_if_any(_take(config, data, ""))
    raise_if_any(_solution_problems(config, tree))
    return config


def _solution_problems(config: Config, tree: yaml.Node) -> Iterator[Problem]:
    """A notice would not do: every solution would be published."""
    ours = SOLUTIONS.removeprefix(SPHINX)
    for key, line in _lines(tree, "", is_deep=True):
        group, _, name = key.lower().rpartition(".")
        is_meant = get_close_matches(name, [ours], cutoff=0.8) or (
            group in GROUPS and re.match(r"cvbook.sol|solutions?$", name)
        )
        counts = line == config.lines.get(SOLUTIONS) and config.names(key)
        if is_meant and not (key == SOLUTIONS and counts):
            yield Problem(
                Place(config.name, line),
                f"{key} would hold no solution back. Write {ours} once, under "
                f"sphinx: and config:, and give it {CHOICE[0]}.",
            )


def _lines(
    tree: yaml.Node, prefix: str, is_deep: bool = False
) -> Iterator[tuple[str, int]]:
    """Of the keys of known groups, or of all but the author's own names."""
    group = prefix[:-1]
    is_read = group not in SUBSTITUTIONS if is_deep else group in GROUPS
    if isinstance(tree, yaml.MappingNode) and is_read:
        for key, value in tree.value:
            yield f"{prefix}{key.value}", key.start_mark.line + 1
            yield from _lines(value, f"{prefix}{key.value}.", is_deep)


def _take(
    config: Config, group: dict[str, Any], prefix: str
) -> Iterator[Problem]:
    """Fills `config`, and yields what is of the wrong kind."""
    for name, value in group.items():
        key = f"{prefix}{name}"
        kind = GROUP if key in GROUPS else HONOURED.get(key)
        if value is None or (key in AGREED and value is AGREED[key]):
            continue
        if kind and type(value) not in kind[1]:
            text = f"{key} is {value!r}. Give {kind[0]}."
            yield Problem(config.place(key), text)
        elif key in GROUPS:
            yield from _take(config, value, f"{key}.")
        elif kind in (NAMES, CHOICE):
            names = value if isinstance(value, list) else [value]
            config.values[key] = [
                str(name) for name in names if name not in (None, "")
            ]
        elif not kind and (reason := _reason_to_ignore(key)):
            config.notices.append(config.ignored(key, reason))
        else:
            config.values[key] = str(value) if kind is TEXT else value


def _reason_to_ignore(key: str) -> str | None:
    """Sphinx alone knows the rest of its settings."""
    for meant in get_close_matches(key, HONOURED, n=1, cutoff=0.9):
        if not key.startswith(SPHINX):
            return f"perhaps you meant {meant}"
    for pattern, reason in REASONS.items():
        if re.match(pattern, key):
            return reason
    return None if key.startswith(SPHINX) else "cvbook has no such setting"

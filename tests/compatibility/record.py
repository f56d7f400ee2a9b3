"""Lists what a release offers: names, commands and addresses.

To add a release's promises, run this with that release's Python:

    python tests/compatibility/record.py _build/site > FILE

and put FILE in `tests/compatibility/releases/`.
"""

import importlib
import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

from bs4 import BeautifulSoup

TAUGHT = "comparison datasets evaluation models nested plots splitters"
ANCHORS = (
    "section[id], figure[id], table[id], "
    "[id^='term-'], [id^='cite-'], [id^='equation-']"
)


def public_names():
    for module in ("cvutils", "cvutils.tasks"):
        for name in importlib.import_module(module).__all__:
            yield f"{module}:{name}"
    for module in TAUGHT.split():
        yield from functions_of(f"cvutils.{module}")
    plots = importlib.import_module("cvutils.plots")
    yield from (f"cvutils.plots:{n}" for n in vars(plots) if n.isupper())
    yield "cvutils.diagnosis:diagnose_splits"
    yield "cvbook.cells:glue_frames"
    yield "cvbook.cells:glue_text"
    yield "cvbook.extension:setup"


def functions_of(module):
    for name, value in vars(importlib.import_module(module)).items():
        is_own = inspect.isfunction(value) and value.__module__ == module
        if is_own and not name.startswith("_"):
            yield f"{module}:{name}"


def find(address):
    module, name = address.split(":")
    return getattr(importlib.import_module(module), name)


def parameters(value):
    """Each is `[name, kind, default]`; a required one has no default."""
    if not callable(value):
        return None
    return [
        [p.name, p.kind.name.lower()]
        + ([] if p.default is p.empty else [repr(p.default)])
        for p in inspect.signature(value).parameters.values()
    ]


def flags(help_text):
    """From the usage alone: a description may mention a flag that is gone."""
    usage = help_text.split("\n\n")[0]
    return sorted(re.findall(r"\[(--[\w-]+|[A-Z]+)", usage))


def commands():
    def help_on(*words):
        command = [Path(sys.executable).with_name("cvbook"), *words, "--help"]
        return subprocess.check_output(command, encoding="utf-8")

    names = re.findall(r"^ {4}(\w+) ", help_on(), re.MULTILINE)
    return {name: flags(help_on(name)) for name in names}


def addresses(site):
    for path in site.rglob("*"):
        name = path.relative_to(site).as_posix()
        if path.suffix in {".html", ".pdf", ".ipynb", ".zip"}:
            yield name
        if path.suffix == ".html":
            page = BeautifulSoup(path.read_bytes(), "html.parser")
            yield from (f"{name}#{tag['id']}" for tag in page.select(ANCHORS))


def main():
    release = {
        "names": {n: parameters(find(n)) for n in sorted(public_names())},
        "commands": commands(),
        "addresses": sorted(addresses(Path(sys.argv[1]))),
    }
    # A parameter to a line.
    text = json.dumps(release, indent=1)
    print(re.sub(r"\n {4}|\n {3}(?=\])", "", text))


if __name__ == "__main__":
    main()

"""Runs Typst, and words its complaints in terms of the book's pages."""

import json
import pickle
import re
import shutil
import threading
from collections.abc import Collection
from pathlib import Path
from typing import Any

import typst

from cvbook.files import write_whole
from cvbook.languages import Language
from cvbook.outputs.pdf.makeup import Mark, Plan, by_chapter, revise
from cvbook.outputs.pdf.syntax import ORIGIN
from cvbook.problems import Place, Problem, raise_if_any

TEMPLATE = Path(__file__).with_name("template")
MAIN = "main.typ"
PLAN, SETTLED = "plan.json", "settled.pickle"
MARKS = "(query(<marks>).first().value)()"
LAYOUTS = 6  # at most; Typst redoes only what the plan has changed
PROBLEMS = "query(<problem>).map(it => it.value)"
NO_GLYPH = re.compile(r'"(.+?)".* could not be displayed')
MOST_GLYPHS = 10  # that one build reports: each costs a layout
# Each compilation ages Typst's one cache, on which the later layouts lean.
ALONE = threading.Lock()


def write_project(folder: Path, code: str, language: Language) -> None:
    shutil.copytree(TEMPLATE, folder, dirs_exist_ok=True)
    write_whole(folder / "words.json", json.dumps(vars(language.words)))
    write_whole(folder / MAIN, f"#{{\n{code}\n}}\n")


def settled_plan(folder: Path, edited: Collection[str]) -> Plan:
    """From the last layout there, for chapters with no text of these pages."""
    plan, path = Plan(), folder / SETTLED
    chapters = pickle.loads(path.read_bytes()) if path.exists() else []
    for docnames, part in chapters:
        if docnames.isdisjoint(edited):
            plan.places |= part.places
            plan.cuts |= part.cuts
    return plan


def compile_book(folder: Path, plan: Plan | None = None) -> bytes:
    with ALONE:
        return _compile_all(folder, plan or Plan())


def _compile_all(folder: Path, plan: Plan) -> bytes:
    source = (folder / MAIN).read_text(encoding="utf-8")
    problems: list[Problem] = []
    pdf = b""
    # Typst stops at the first sign that the fonts lack. Go on without it.
    for _ in range(MOST_GLYPHS):
        (folder / MAIN).write_text(source, encoding="utf-8")
        try:
            pdf, warnings = _compile(folder / MAIN, {}, plan, problems)
            # Figures choose their places from the last layout, and Typst
            # gives up after five. An author could do nothing about that.
            if any("converge" in warning.message for warning in warnings):
                inputs = {"plain-floats": ""}
                pdf, warnings = _compile(
                    folder / MAIN, inputs, Plan(), problems
                )
                (folder / SETTLED).unlink(missing_ok=True)
            problems += [_describe(warning, source) for warning in warnings]
        except typst.TypstError as error:
            problems.append(_describe(error, source))
            sign = NO_GLYPH.search(error.message)
            if sign and sign[1] in source:
                source = source.replace(sign[1], "?")
                continue
        break
    raise_if_any(problems)
    return pdf


def _compile(
    path: Path, inputs: dict[str, str], plan: Plan, problems: list[Problem]
) -> tuple[bytes, list[typst.TypstWarning]]:
    """Adds to `problems` those that the template has noted."""
    # With PDF/UA, a glyph that the bundled fonts lack is an error.
    compiler = typst.Compiler(
        path, ignore_system_fonts=True, sys_inputs=inputs
    )
    if problems:  # nothing will be published, so any layout will do
        _save(Plan(), path.with_name(PLAN))
    else:
        _make_up(compiler, plan, path.with_name(PLAN))
        problems += [
            Problem(Place(at), text) for at, text in _ask(compiler, PROBLEMS)
        ]
    pdf, warnings = compiler.compile_with_warnings(
        format="pdf", pdf_standards=["ua-1"]
    )
    assert isinstance(pdf, bytes)
    return pdf, warnings


def _make_up(compiler: typst.Compiler, plan: Plan, path: Path) -> None:
    """Revise the plan in `path` until the layout asks for no change."""
    for left in reversed(range(LAYOUTS)):
        _save(plan, path)
        if not left:
            return
        marks = [Mark(**mark) for mark in _ask(compiler, MARKS)]
        plan, tried = revise(plan, marks, last=left == 1), plan
        if plan == tried:
            if left > 1:  # the last one is settled by force
                parts = pickle.dumps(by_chapter(plan, marks))
                path.with_name(SETTLED).write_bytes(parts)
            return


def _save(plan: Plan, path: Path) -> None:
    path.write_text(json.dumps(vars(plan)), encoding="utf-8")


def _ask(compiler: typst.Compiler, expression: str) -> list[Any]:
    try:
        return json.loads(compiler.eval(expression))
    except RuntimeError:
        compiler.compile()  # raises the same error, with its place
        raise


def _describe(
    problem: typst.TypstError | typst.TypstWarning, source: str
) -> Problem:
    message = problem.message.removeprefix("PDF/UA-1 error: ")
    lines = source.splitlines()
    # A missing glyph has no place in the source, but the message quotes it.
    # A fault in a drawing is placed in the drawing's file.
    quoted = re.search(r'"(.+?)"', message)
    if clue := re.search(r"(\w+\.svg):", problem.diagnostic) or quoted:
        found = [i for i, line in enumerate(lines) if clue[1] in line]
    else:
        places = re.findall(rf"{MAIN}:(\d+)", problem.diagnostic)
        found = [int(number) - 1 for number in places[:1]]
    origins = dict.fromkeys(_origin(lines[: index + 1]) for index in found)
    if "could not be displayed" in message and quoted:
        message = f"the PDF's fonts have no {quoted[1]}. Use another sign."
    else:
        message = f"Typst: {message}"
    return Problem(Place(", ".join(list(origins)[:5]) or "book.pdf"), message)


def _origin(lines: list[str]) -> str:
    marks = [line for line in lines if line.startswith(ORIGIN)]
    return marks[-1].removeprefix(ORIGIN) if marks else "_config.yml"

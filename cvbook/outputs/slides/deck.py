"""Fills the templates in `parts/`, and packs them as a PowerPoint file.

pandoc writes this format too, but it lets no slide choose the size of its
text, its columns or the place of a picture.
"""

import re
from base64 import b64encode
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from cvbook.edition import Edition
from cvbook.files import write_archive
from cvbook.outputs.slides import fitting
from cvbook.outputs.slides.blocks import Picture
from cvbook.outputs.slides.fitting import Slide

EMUS_PER_POINT = 12700
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
PART = re.compile(r"^=== (\S+)\n", re.M)  # in a template, before each file
TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("parts")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["emu"] = lambda points: round(points * EMUS_PER_POINT)
TEMPLATES.filters["base64"] = lambda png: b64encode(png).decode()
TEMPLATES.tests["a"] = lambda block, name: type(block).__name__ == name
TEMPLATES.globals["fit"] = fitting


def fill(template: str, **values: Any) -> str:
    return NOT_XML.sub("", TEMPLATES.get_template(template).render(values))


def write_deck(path: Path, slides: list[Slide], edition: Edition) -> None:
    blocks = (each.block for slide in slides for each in slide.placed)
    pictures = list(dict.fromkeys(b for b in blocks if isinstance(b, Picture)))
    text = fill("deck.xml", slides=slides, pictures=pictures, edition=edition)
    _, *parts = PART.split(text)
    declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
    files = {
        name: (declaration + xml).encode()
        for name, xml in zip(parts[::2], parts[1::2], strict=True)
    }
    for number, picture in enumerate(pictures):
        files[f"ppt/media/image{number}.png"] = picture.png
    path.parent.mkdir(parents=True, exist_ok=True)
    write_archive(path, files)

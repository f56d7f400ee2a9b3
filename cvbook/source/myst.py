"""myst-parser's parser and its reader of options. Neither is public."""

from typing import Any

from docutils.parsers.rst import Directive
from markdown_it.renderer import RendererHTML
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.directives import parse_directive_text
from myst_parser.parsers.mdit import create_md_parser

SYNTAX = {"amsmath", "colon_fence", "deflist", "dollarmath"}
PARSER = create_md_parser(
    MdParserConfig(enable_extensions=SYNTAX), RendererHTML
)
PARSER.options["inline_definitions"] = True  # or they would leave no token


class CodeCell(Directive):
    option_spec = {"any": str}
    optional_arguments = 1
    has_content = True


def split_cell(content: str) -> tuple[dict[str, Any], str]:
    """Its options and its code. Raises ValueError."""
    cell = parse_directive_text(CodeCell, "", content, validate_options=False)
    if cell.warnings:
        raise ValueError(cell.warnings[0].msg)
    return cell.options, "\n".join(cell.body)

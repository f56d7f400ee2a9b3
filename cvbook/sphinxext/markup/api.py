"""`{api} path/to/module.py`: a reference made of the module's docstrings.

The source is parsed and not imported, as autodoc would do: importing the
scientific stack in every builder would cost seconds on each rebuild.
"""

import ast
import textwrap
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from cvbook.files import read_text
from cvbook.sphinxext.markup.translated import in_language

Definition = ast.FunctionDef | ast.ClassDef
SIGNATURE_WIDTH = 72


class Api(SphinxDirective):
    """Lists the names in its body, or else every public function and class.

    Each becomes a section, so the directive goes last under its heading.
    """

    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        name, path = self.env.relfn2path(self.arguments[0])
        # A module that has grown into a package keeps its old path.
        package = Path(path).with_suffix("") / "__init__.py"
        source = package if package.is_file() else Path(path)
        module = ast.parse(
            in_language(self.env.app, source, read_text(source, name))
        )
        defined = {
            node.name: node
            for node in module.body
            if isinstance(node, Definition) and not node.name.startswith("_")
        }
        wanted = " ".join(self.content).split() or list(defined)
        if missing := [name for name in wanted if name not in defined]:
            raise self.error(f"{name} does not define {', '.join(missing)}.")
        entries = [self._entry(defined[name]) for name in wanted]
        return [*self._docstring(module, name), *entries]

    def _entry(self, definition: Definition) -> nodes.section:
        name = definition.name
        title = nodes.title("", "", nodes.literal(text=name))
        section = nodes.section("", title, ids=[nodes.make_id(name)])
        self.set_source_info(section)
        self.state.document.set_id(section)
        if isinstance(definition, ast.FunctionDef):
            text = _signature(definition)
            section += nodes.literal_block(text, text, language="python")
        section += self._docstring(definition, name)
        return section

    def _docstring(
        self, node: Definition | ast.Module, name: str
    ) -> list[nodes.Node]:
        text = ast.get_docstring(node)
        if not text:
            raise self.error(f"{name} has no docstring.")
        return self.parse_text_to_nodes(text)


def _signature(function: ast.FunctionDef) -> str:
    """Without annotations: the docstrings say it in a student's words."""
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return textwrap.fill(
        f"{function.name}({ast.unparse(function.args)})",
        SIGNATURE_WIDTH,
        subsequent_indent="    ",
    )


def setup(app: Sphinx) -> None:
    app.add_directive("api", Api)

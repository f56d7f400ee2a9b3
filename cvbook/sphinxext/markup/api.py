"""`{api} path/to/module.py`: a reference made of the module's docstrings.

The source is parsed and not imported, as autodoc would do: importing the
scientific stack in every builder would cost seconds on each rebuild.
"""

import ast
import re
import textwrap
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from cvbook.files import read_text
from cvbook.sphinxext.markup.translated import in_language
from cvbook.translation.package import HEADING

Definition = ast.FunctionDef | ast.ClassDef
SIGNATURE_WIDTH = 72
# A line such as "name : type", and whatever is indented under it.
ITEM = re.compile(r"^(\S.*)((?:\n+ +.*)*)", re.MULTILINE)
STARTS_WITH_ITEM = re.compile(r"\w.*\n {4}|[\w*, ]+ : ")
EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)
FENCED = r"```pycon\n\g<0>\n```"


class Api(SphinxDirective):
    """Lists the names in its body, or else every public function and class.

    Each becomes a section, so the directive goes last under its heading.
    A line `name: text` adds the text, such as a link, to that name's summary.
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
        wanted = self._wanted() or dict.fromkeys(defined, "")
        if missing := [name for name in wanted if name not in defined]:
            raise self.error(f"{name} does not define {', '.join(missing)}.")
        entries = [self._entry(defined[n], n, wanted[n]) for n in wanted]
        return [*self._docstring(module, name), *entries]

    def _wanted(self) -> dict[str, str]:
        lines = (line.partition(":") for line in self.content)
        return {n: note for names, _, note in lines for n in names.split()}

    def _entry(self, node: Definition, name: str, note: str) -> nodes.section:
        title = nodes.title("", "", nodes.literal(text=name))
        section = nodes.section("", title, ids=[nodes.make_id(name)], api=True)
        self.set_source_info(section)
        self.state.document.set_id(section)
        if isinstance(node, ast.FunctionDef):
            text = _signature(node, name)
            section += nodes.literal_block(text, text, language="python")
        section += self._docstring(node, name, note)
        for method in _methods(node):
            section += self._entry(method, f"{name}.{method.name}", "")
        return section

    def _docstring(
        self, node: Definition | ast.Module, name: str, note: str = ""
    ) -> list[nodes.Node]:
        text = ast.get_docstring(node)
        if not text:
            raise self.error(f"{name} has no docstring.")
        opening, *rest = HEADING.split(text)
        summary, gap, details = opening.partition("\n\n")
        shown = self.parse_text_to_nodes(summary + note + gap + details)
        if fields := list(map(self._section, rest[::2], rest[1::2])):
            shown.append(nodes.field_list("", *fields, classes=["api"]))
        return shown

    def _section(self, heading: str, text: str) -> nodes.field:
        """Told apart by their shape, since the headings are translated."""
        body = nodes.field_body()
        if STARTS_WITH_ITEM.match(text):
            items = [self._item(*item) for item in ITEM.findall(text)]
            body += nodes.definition_list("", *items)
        else:
            fenced = text if "```" in text else EXAMPLE.sub(FENCED, text)
            body += self.parse_text_to_nodes(fenced)
        return nodes.field("", nodes.field_name(text=heading), body)

    def _item(self, head: str, text: str) -> nodes.definition_list_item:
        name, _, kind = head.partition(" : ")
        term = nodes.term("", "", nodes.literal(text=name))
        if kind:
            term += nodes.emphasis(text=f" {kind}", support_smartquotes=False)
        meaning = self.parse_text_to_nodes(textwrap.dedent(text))
        return nodes.definition_list_item(
            "", term, nodes.definition("", *meaning)
        )


def _methods(node: Definition) -> list[ast.FunctionDef]:
    """Of a class: those that are public and documented, less properties."""
    return [
        method
        for method in (node.body if isinstance(node, ast.ClassDef) else [])
        if isinstance(method, ast.FunctionDef)
        and not method.name.startswith("_")
        and ast.get_docstring(method)
        and not any("property" in ast.dump(d) for d in method.decorator_list)
    ]


def _signature(function: ast.FunctionDef, name: str) -> str:
    """Without annotations: the docstrings say it in a student's words."""
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    given = re.sub(r"^(self|cls)\b,? ?", "", ast.unparse(function.args))
    return textwrap.fill(
        f"{name}({given})", SIGNATURE_WIDTH, subsequent_indent="    "
    )


def setup(app: Sphinx) -> None:
    app.add_directive("api", Api)

"""The `notebooks` builder: a notebook for each page with code, and a zip."""

import json
from pathlib import Path, PurePosixPath

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.dummy import DummyBuilder

from cvbook.files import write_archive, write_whole
from cvbook.outputs.notebooks.data import data_notices
from cvbook.outputs.notebooks.notebook import make_notebook
from cvbook.outputs.notebooks.package import Package
from cvbook.problems import Place, Problem, Problems, raise_if_any
from cvbook.source.pages import Page
from cvbook.sphinxext.internals import result_of

FOLDER = "notebooks"
ARCHIVE = "notebooks.zip"


def notebook_address(page: Page) -> str | None:
    """Where on the site a page's notebook is. A page without code has none."""
    name = PurePosixPath(page.docname).name
    return f"{FOLDER}/{name}.ipynb" if page.cells else None


class NotebookBuilder(DummyBuilder):
    name = "notebooks"
    epilog = "The notebooks are in %(outdir)s."

    def init(self) -> None:
        self.result = result_of(self.app)
        root, edition = Path(self.srcdir), self.result.edition
        name = edition.package
        self.package = Package(root, name, edition.language) if name else None
        self.result.notices.extend(data_notices(self.result))
        self.problems = Problems()

    def get_relative_uri(
        self, from_: str, to: str, typ: str | None = None
    ) -> str:
        """No link leaves a notebook, so a reference only names its page."""
        return to

    def write_doc(self, docname: str, doctree: nodes.Node) -> None:
        assert isinstance(doctree, nodes.document)
        page = self.result.pages[docname]
        if (address := notebook_address(page)) and page.can_run:
            with self.problems.collected():
                notebook = make_notebook(self.env, page, doctree, self.package)
                text = json.dumps(notebook, ensure_ascii=False, indent=1)
                write_whole(Path(self.outdir, address), text + "\n")

    def finish(self) -> None:
        owners: dict[str, str] = {}
        for docname, page in sorted(self.result.pages.items()):
            address = notebook_address(page)
            if address and owners.setdefault(address, docname) != docname:
                text = f"it and {owners[address]} would both become {address}."
                self.problems.append(
                    Problem(Place(page.name), f"{text} Rename one.")
                )
        raise_if_any(self.problems)
        (folder := Path(self.outdir, FOLDER)).mkdir(exist_ok=True)
        files = {p.name: p.read_bytes() for p in sorted(folder.iterdir())}
        write_archive(Path(self.outdir, ARCHIVE), files)


def setup(app: Sphinx) -> None:
    app.add_builder(NotebookBuilder)

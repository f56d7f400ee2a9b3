"""The `notebooks` builder: a notebook for each page with code, and a zip."""

import json
from pathlib import Path, PurePosixPath

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.dummy import DummyBuilder

from cvbook.errors import BookError, raise_if_any
from cvbook.files import write_archive, write_whole
from cvbook.outputs.notebooks.data import data_notices
from cvbook.outputs.notebooks.notebook import make_notebook
from cvbook.outputs.notebooks.package import Package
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
        name, language = (
            self.result.edition.package,
            self.result.edition.language,
        )
        self.package = (
            Package(Path(self.srcdir), name, language) if name else None
        )
        self.written: dict[Path, str] = {}
        self.problems: list[str] = []

    def get_relative_uri(
        self, from_: str, to: str, typ: str | None = None
    ) -> str:
        """No link leaves a notebook, so a reference only names its page."""
        return to

    def write_doc(self, docname: str, doctree: nodes.Node) -> None:
        assert isinstance(doctree, nodes.document)
        page = self.result.pages[docname].source
        address = notebook_address(page)
        if address is None or not page.can_run:
            return
        try:
            path = self._claim_path(docname, address)
            notebook = make_notebook(self.env, page, doctree, self.package)
        except BookError as error:
            self.problems.append(str(error))
        else:
            text = json.dumps(notebook, ensure_ascii=False, indent=1)
            write_whole(path, text + "\n")

    def _claim_path(self, docname: str, address: str) -> Path:
        path = Path(self.outdir, address)
        if (other := self.written.setdefault(path, docname)) != docname:
            raise BookError(
                f"{docname} and {other} would both become {path.name}. "
                "Rename one."
            )
        return path

    def finish(self) -> None:
        raise_if_any(self.problems)
        Path(self.outdir, FOLDER).mkdir(parents=True, exist_ok=True)
        files = {path.name: path.read_bytes() for path in sorted(self.written)}
        write_archive(Path(self.outdir, ARCHIVE), files)


def setup(app: Sphinx) -> None:
    app.add_builder(NotebookBuilder)
    result_of(app).notices.extend(data_notices(result_of(app)))

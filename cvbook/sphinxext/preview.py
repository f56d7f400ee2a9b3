"""One Sphinx kept between saves, which renders only the edited pages.

What an edit changes on other pages, such as a title in their menus, is left
to the whole build.
"""

import io
import os
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

from myst_nb.ext.glue.crossref import read_glue_cache
from sphinx.pycode import ModuleAnalyzer
from sphinx.util.docutils import docutils_namespace, patch_docutils

from cvbook.contents import EDITIONS
from cvbook.errors import raise_if_any
from cvbook.files import without_colours
from cvbook.result import Result
from cvbook.sphinxext.messages import own_problems
from cvbook.sphinxext.render import BookSphinx
from cvbook.sphinxext.settings import sphinx_settings


class Preview:
    def __init__(self) -> None:
        self._stack = ExitStack()
        self._app: BookSphinx | None = None
        self._warnings = io.StringIO()
        self._other_files: dict[Path, str] = {}
        # Until they pass: Sphinx warns of a page only while it renders it.
        self._due: set[str] = set()

    def close(self) -> None:
        self._app = None
        self._stack.close()

    def render(
        self, result: Result, digests: dict[Path, str]
    ) -> dict[Path, bytes]:
        """The site's new files. `digests` has one for each watched file."""
        self._warnings.seek(0)
        self._warnings.truncate()
        try:
            app = self._app_for(result, digests)
            files = self._build(app)
        except Exception as error:
            self.close()
            raise getattr(error, "orig_exc", None) or error from None
        if problems := without_colours(self._warnings.getvalue()).strip():
            root = f"{result.book.root}{os.sep}"
            problems = result.name_origins(problems.replace(root, ""))
            for page in result.pages.values():
                problems = page.source.name_cells(problems)
            raise_if_any(own_problems([problems], result))
        self._due.clear()
        return files

    def _app_for(self, result: Result, digests: dict[Path, str]) -> BookSphinx:
        root, pages = result.book.root, result.pages
        sources = {root / page.source.name for page in pages.values()}
        sources |= {p for p in digests if p.is_relative_to(root / EDITIONS)}
        others = {path: digests[path] for path in digests.keys() - sources}
        # Settings, a bibliography or a listed module may bear on any page.
        if (
            self._app is None
            or others != self._other_files
            or result.edition != self._app.cvbook_result.edition
            or list(pages) != list(self._app.cvbook_result.pages)
        ):
            self.close()
            self._app, self._other_files = self._start(result), others
            self._due = set(pages)
        before = self._app.cvbook_result.pages
        self._due |= {
            name
            for name, page in pages.items()
            if page.source.text != before[name].source.text
            or page.run != before[name].run
        }
        self._app.cvbook_result = result
        return self._app

    def _start(self, result: Result) -> BookSphinx:
        ModuleAnalyzer.cache.clear()  # on which lines a function stood
        enter = self._stack.enter_context
        workshop = Path(enter(tempfile.TemporaryDirectory()))
        enter(patch_docutils(None))
        enter(docutils_namespace())
        app = BookSphinx(
            result,
            outdir=workshop / "html",
            doctreedir=workshop / "doctrees",
            buildername="html",
            confoverrides=sphinx_settings(result),
            warning=self._warnings,
        )
        app.connect("env-get-outdated", lambda *_: sorted(self._due))
        return app

    def _build(self, app: BookSphinx) -> dict[Path, bytes]:
        # Both expect one build in a process, and would keep the old text.
        read_glue_cache.cache_clear()
        app.env._pickled_doctree_cache.clear()
        out = Path(app.outdir)
        shutil.rmtree(out)
        out.mkdir()
        # With no names Sphinx would write every page that `out` lacks.
        names = self._due or {app.config.root_doc}
        app.build(filenames=[str(app.env.doc2path(name)) for name in names])
        files = filter(Path.is_file, out.rglob("*"))
        return {path.relative_to(out): path.read_bytes() for path in files}

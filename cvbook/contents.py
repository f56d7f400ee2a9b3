"""`_toc.yml`: which files are the book's pages, and in what order."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from sphinx.util.matching import Matcher, patmatch
from sphinx_external_toc.api import (
    Document,
    FileItem,
    GlobItem,
    SiteMap,
    TocTree,
)
from sphinx_external_toc.parsing import MalformedError, parse_toc_data

from cvbook.config import Config, read_yaml
from cvbook.files import visible_files
from cvbook.problems import BookError, Place, Problem, notice

SUFFIXES = (".md", ".ipynb")  # of a pair that jupytext keeps, the first
NEVER_PAGES = ["_build", "**.ipynb_checkpoints"]
EDITIONS, SETTINGS = "editions", "book"  # as in editions/en/book.po
IGNORED = {
    "title": "the menu shows a page's own title",
    "numbered": "a chapter has the number that is typed in its title",
    "url": "the menu lists only the book's pages",
}


class Contents:
    def __init__(self, root: Path, path: Path, config: Config) -> None:
        self.root, self.name = root, path.name
        self.config = config
        self.files: dict[str, str] = {}  # by docname, in reading order
        self.notices: list[Problem] = []
        try:
            self.site_map: SiteMap = parse_toc_data(read_yaml(path)[0])
        except (MalformedError, TypeError) as error:
            raise BookError(str(error), Place(self.name)) from None
        self._add(self.site_map.root)

    def folders(self) -> list[Path]:
        """The folders of the root in which every page must be listed."""
        names = {name.split("/")[0] for name in self.files if "/" in name}
        return [self.root / name for name in sorted(names)]

    def trees(self) -> list[TocTree]:
        return [t for page in self.site_map.values() for t in page.subtrees]

    def unlisted(self) -> Iterator[Problem]:
        if self.config.values.get("only_build_toc_files"):
            return
        for folder in self.folders():
            for name in self._candidates(folder, (*SUFFIXES, ".rst")):
                if _docname(name) not in self.files:
                    yield Problem(
                        Place(name),
                        f"not in {self.name}. List it there, or under "
                        f"exclude_patterns in {self.config.name}.",
                    )

    def _add(self, document: Document) -> None:
        docname = _docname(document.docname)
        if docname in self.files:
            raise BookError(f"{self.name} lists {docname} twice.")
        self.files[docname] = self._file(document.docname)
        if document.title:
            self._ignore("title")
        for tree in document.subtrees:
            if tree.numbered:
                self._ignore("numbered")
            tree.numbered = False
            tree.items = list(self._expand(tree))
            for name in tree.files()[:: -1 if tree.reversed else 1]:
                self._add(self.site_map[name])

    def _file(self, entry: str) -> str:
        if entry.startswith("/") or ".." in entry.split("/"):
            raise BookError(
                f"{self.name} lists {entry}. Give a path from the book's "
                "folder, and keep the page inside it."
            )
        if entry.endswith(SUFFIXES):
            return entry
        names = [entry + suffix for suffix in SUFFIXES]
        return next((n for n in names if (self.root / n).is_file()), names[0])

    def _expand(self, tree: TocTree) -> Iterator[FileItem]:
        for item in tree.items:
            if isinstance(item, FileItem):
                yield item
            elif isinstance(item, GlobItem):
                yield from self._glob(item)
            else:
                self._ignore("url")

    def _glob(self, pattern: str) -> Iterator[FileItem]:
        """The pages that match and have no entry of their own."""
        first = pattern.split("/")[0]
        is_plain = first != pattern and not {*"*?["} & {*first}
        folder = self.root / first if is_plain else self.root
        names = sorted({*map(_docname, self._candidates(folder, SUFFIXES))})
        names = [name for name in names if patmatch(name, _docname(pattern))]
        if not names:
            raise BookError(
                f"no page matches glob: {pattern}", Place(self.name)
            )
        listed = set(map(_docname, self.site_map))
        for name in (name for name in names if name not in listed):
            self.site_map[name] = Document(name)
            yield FileItem(name)

    def _candidates(
        self, folder: Path, suffixes: tuple[str, ...]
    ) -> list[str]:
        patterns = [*NEVER_PAGES, *self.config.names("exclude_patterns")]
        patterns += [f"{EDITIONS}/{code}" for code in find_editions(self.root)]
        excluded = Matcher([pattern.rstrip("/") for pattern in patterns])
        paths = (path.relative_to(self.root) for path in visible_files(folder))
        return [
            path.as_posix()
            for path in paths
            if path.suffix in suffixes
            and not any(excluded(p.as_posix()) for p in (path, *path.parents))
        ]

    def _ignore(self, key: str) -> None:
        text = f"{key} is ignored: {IGNORED[key]}."
        self.notices.append(notice(Place(self.name), text))


def find_editions(root: Path) -> list[str]:
    """The codes of the editions that have a catalogue of the settings."""
    paths = sorted(root.glob(f"{EDITIONS}/[!.]*/{SETTINGS}.po"))
    return [path.parent.name for path in paths]


def _docname(name: str) -> str:
    suffix = PurePosixPath(name).suffix
    return name.removesuffix(suffix) if suffix in SUFFIXES else name

import shutil

import pytest

from tests.cvbook.conftest import Author
from tests.cvbook.translation.bilingual import write_book


@pytest.fixture(scope="session")
def built(make_tiny):
    """The author of the bilingual book, who has accepted and built it."""
    author = Author(make_tiny())
    write_book(author)
    author.accept()
    author.lines.clear()
    author.build()
    return author


@pytest.fixture
def lecturer(built, author):
    """Has a copy of that book with its runs, and may edit it."""
    skipped = shutil.ignore_patterns("site", "outputs")
    shutil.copytree(
        built.tiny.root, author.tiny.root, ignore=skipped, dirs_exist_ok=True
    )
    author.tiny.config = built.tiny.config
    author.tiny.chapters = list(built.tiny.chapters)
    return author

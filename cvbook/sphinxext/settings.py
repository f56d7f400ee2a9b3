"""What Sphinx is told of `_config.yml`, and the author's own extensions."""

import sys

from jupyter_book.config import get_final_config
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from cvbook.config import HONOURED, SPHINX
from cvbook.problems import BookError, notice
from cvbook.result import Result

FOR_ANOTHER_THEME = {"sphinx_book_theme", "sphinx_comments", "sphinx_thebe"}


def sphinx_settings(result: Result) -> dict[str, object]:
    config, edition = result.book.config(), result.edition
    for key in ("logo", "html.favicon"):
        name = config.text(key)
        if name and not (result.book.root / name).is_file():
            raise BookError(
                f"{key}: there is no file {name}.", config.place(key)
            )
    settings, _ = get_final_config(
        user_yaml=config.nested(),
        cli_config={"latex_individualpages": False},
        sourcedir=result.book.root,
        validate=False,
    )
    return settings | {
        "project": edition.title,
        "author": edition.author,
        "language": edition.folder
        or settings.get("language")
        or edition.language.code,
        "html_baseurl": edition.address,
        "external_toc_path": result.book.toc_file.as_posix(),
        "external_toc_exclude_missing": False,  # it would walk through .venv
    }


def load_extensions(app: Sphinx, result: Result) -> None:
    """And turn what Sphinx would warn of into notices."""
    config = result.book.config()
    for folder in config.values.get("sphinx.local_extensions", {}).values():
        sys.path.append(str(result.book.root / str(folder)))
    for key, name in config.extensions():
        if reason := _load(app, name):
            text = f"{key}: {name} is ignored: {reason}."
            result.notices.append(notice(config.place(key), text))
    for key in (key for key in config.values if key not in HONOURED):
        name = key.removeprefix(SPHINX).split(".")[0]
        if key.startswith(SPHINX) and name not in app.config:
            app.config.overrides.pop(name, None)
            reason = "neither Sphinx nor an extension has such a setting"
            result.notices.append(config.ignored(key, reason))


def _load(app: Sphinx, name: str) -> str | None:
    if name in FOR_ANOTHER_THEME:
        return "the site has a theme of its own"
    try:
        app.setup_extension(name)
    except ExtensionError as error:
        if not isinstance(error.orig_exc, ImportError):
            raise
        return f"it cannot be imported ({error.orig_exc})"
    return None

"""No script of the site has a regex lookbehind.

Before version 16.4 Safari takes one for a syntax error, and so runs nothing
of that script. The tests' Chromium would never tell.
"""

import re

from bs4 import BeautifulSoup

LOOKBEHIND = re.compile(r"\(\?<[=!]")


def scripts_of(site):
    """Ours, with the language's words filled in, and Sphinx's own."""
    for path in site.rglob("*.js"):
        yield path.name, path.read_text(encoding="utf-8")
    for path in site.rglob("*.html"):
        page = BeautifulSoup(path.read_bytes(), "html.parser")
        yield from ((path.name, tag.text) for tag in page.select("script"))


def looking_behind(scripts):
    return {name for name, code in scripts if LOOKBEHIND.search(code)}


def test_no_shipped_script_looks_behind(sample):
    scripts = list(scripts_of(sample))
    names = {name for name, code in scripts if code}
    assert {"words.js", "found.js", "page.js", "index.html"} <= names
    assert looking_behind(scripts) == set()


def test_no_script_of_any_edition_looks_behind(site):
    scripts = [(p.name, p.read_text("utf-8")) for p in site.rglob("*.js")]
    assert [name for name, _ in scripts].count("grammar.js") == 2
    assert looking_behind(scripts) == set()


def test_a_lookbehind_is_noticed_in_a_file_and_in_a_page(tmp_path):
    files = {
        "literal.js": "/(?<=a)b/",
        "inline.html": "<script>new RegExp('(?<!a)b')</script>",
        "named_group.js": "/(?<name>a)(?=b)/",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    found = looking_behind(scripts_of(tmp_path))
    assert found == {"literal.js", "inline.html"}

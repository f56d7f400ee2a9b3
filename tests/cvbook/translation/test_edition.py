"""A book and its translation, built from one run."""

import json
import re
from urllib.request import urlopen

import pytest
from bs4 import BeautifulSoup
from nbformat import v4

from cvbook import pipeline
from cvbook.problems import BookError
from cvbook.run.values import collect_values
from tests.conftest import EN, UK, text_of
from tests.cvbook.conftest import read_until, snapshot, start
from tests.cvbook.pdf.conftest import write_specimen
from tests.cvbook.pdf.reading import Pdf
from tests.cvbook.translation.bilingual import (
    CATALOGUE,
    ENGLISH,
    FIGURE,
    LOG,
    PAGE,
    cell,
    edit,
    english,
)


def article(site):
    html = (site / "chapters/one.html").read_bytes()
    return BeautifulSoup(html, "html.parser").article


def words(tag):
    return " ".join(tag.get_text().split())


def test_the_translation_has_its_own_words_and_the_originals_numbers(built):
    assert [line for line in built.lines if "notice" in line] == []
    text = words(article(built.tiny.site / "en"))
    for part in (
        "The mean is 0.50 (Figure 1.1).",
        "We have 3 scores of 30,000.",
        "Figure 1.1 Scores on a line.",
        "mean: 0.50, and 0.6370",
        "# counts the runs",
        "Option 2 is right.",
    ):
        assert part in text
    assert not UK.has_letters(text)
    assert "середнє: 0.50, ще 0.6370" in words(article(built.tiny.site))


def test_every_output_is_translated(built):
    folder = built.tiny.site / "en"
    texts = [
        Pdf(folder / "book.pdf").root.text(),
        (folder / "notebooks/one.ipynb").read_text(encoding="utf-8"),
        (folder / "_static/search/index.js").read_text(encoding="utf-8"),
    ]
    for text in texts:
        assert "Scores on a line." in text
        assert not UK.has_letters(text)
    [figure] = folder.glob("_images/*.svg")
    assert "<!-- mean -->" in figure.read_text(encoding="utf-8")


def test_what_computes_runs_once_and_what_shows_once_for_each(built):
    log = built.tiny.root.parent / LOG.format(built.tiny.root.name)
    assert log.read_text(encoding="utf-8") == "compute show show "


def test_a_claim_finds_its_values_below_a_shorter_comment(built):
    html = (built.tiny.site / "en/chapters/one.html").read_bytes()
    card = BeautifulSoup(html, "html.parser").select_one(".claim-card")
    said = " ".join(card.li.get_text(" ").split())
    assert said == "Exactly half. 0.50 = 0.5"  # as the sentence writes it


def test_one_language_alone_runs_and_publishes_only_itself(built, lecturer):
    book = lecturer.tiny
    made = book.cvbook("build", "--language", "uk", "--fresh")
    assert made.returncode == 0, made.output
    log = book.root.parent / LOG.format(book.root.name)
    assert log.read_bytes() == b"compute show "
    assert not (book.site / "en").exists()
    assert "other-edition" not in (book.site / "index.html").read_text(
        encoding="utf-8"
    )
    # The translation's run changed neither the list nor the generator.
    assert words(article(book.site)) == words(article(built.tiny.site))

    made = book.cvbook("build", "--language", "en", "--out", "only")
    assert made.returncode == 0, made.output
    assert [p.name for p in (book.root / "only").glob("[!.]*")] == ["en"]

    refused = book.cvbook("build", "--language", "fr")
    assert "no edition in 'fr'. It has uk, en." in refused.output


def test_words_that_change_a_number_fail(lecturer):
    edit(lecturer.tiny, PAGE, "plt.legend()", "plt.legend()\nprint(len(name))")
    lecturer.accept()
    with pytest.raises(BookError, match="lacks the number 7; adds .* 4"):
        english(lecturer)


def test_sphinx_names_the_translators_file_and_line(lecturer):
    edit(lecturer.tiny, ENGLISH, "<fold>", "<flod>")
    with pytest.raises(BookError, match=rf"^{ENGLISH}:4: term not in glos"):
        lecturer.build(language="en")


def test_an_experiment_is_changed_in_one_place(lecturer):
    edit(lecturer.tiny, PAGE, "default_rng(0)", "default_rng(1)")
    lecturer.accept()
    assert lecturer.notices() == []
    printed = collect_values(english(lecturer)).printed
    assert printed[0] == "mean: 0.50, and 0.5118"


def test_a_stale_section_stays_with_a_notice_until_recorded(lecturer):
    book = lecturer.tiny
    lecturer.build()
    edit(book, PAGE, "Беремо", "Візьмімо", "## Підсумок", "## Висновок")
    lecturer.build()
    notices = [line for line in lecturer.lines if line.startswith("notice")]
    assert [n.split(":")[1].strip() for n in notices] == [ENGLISH, ENGLISH]
    page = article(book.site / "en")
    assert EN.words.stale in words(page.select_one("#trial .note"))
    assert EN.words.stale in words(page.select_one("#summary .note"))
    assert "Take 1,000 rows" in words(page)
    notebook = book.site / "en/notebooks/one.ipynb"
    assert notebook.read_text(encoding="utf-8").count(EN.words.stale) == 2
    printed = Pdf(book.site / "en/book.pdf").root.text()
    assert " ".join(printed.split()).count(EN.words.stale[:40]) == 2
    assert not article(book.site).select(".note")

    edited = snapshot(book.site)
    lecturer.build(fresh=True)
    assert snapshot(book.site) == edited

    text = (book.root / ENGLISH).read_text(encoding="utf-8")
    old = re.findall("% original: .*", text)[1:]
    new = [re.search("`(% original: .*)`", notice)[1] for notice in notices]
    edit(book, ENGLISH, old[0], new[0], old[1], new[1])
    assert lecturer.notices() == []


def test_a_new_cell_section_and_page_block_nobody(lecturer):
    book = lecturer.tiny
    new_cell = cell('%matplotlib inline\nprint("медіана", np.median(scores))')
    new_section = (
        "## Нове\n\nУ {term}`фолді <фолд>` {count}`n: бал, бали, балів`."
        "[^seed] Див. [сайт][Home].\n\n"
    )
    foot = "[far]: https://example.org/\n\n[^seed]: Про [зерно][far].\n\n"
    foot += "[home]: https://example.org/\n\n"
    edit(book, PAGE, "```{bibliography}", foot + "```{bibliography}")
    edit(book, PAGE, "Середнє дор", f"{new_cell}Середнє дор")
    edit(book, PAGE, "## Підсумок", f"{new_section}## Підсумок")
    book.page("Ще {term}`фолд`.\n\n" + cell("6 * 7"), "two", "2. Далі")
    lecturer.accept()
    lecturer.build(language="en")
    said = "\n".join(lecturer.lines)
    assert "'медіана' is not translated in" in said
    assert "this section is not translated in" in said
    assert "chapters/two.md is not translated" in said
    text = words(article(book.site / "en"))
    assert text.index("and 0.6370") < text.index("медіана 0.63")
    assert text.index("медіана 0.63") < text.index("The mean is 0.50")
    assert f"{EN.words.not_translated} У фолді 3 бали." in text
    assert "Про зерно." in text
    assert "Див. сайт." in text
    two = (book.site / "en/chapters/two.html").read_text(encoding="utf-8")
    assert EN.words.not_translated in two
    assert (book.site / "en/notebooks/two.ipynb").is_file()

    before = (book.root / ENGLISH).read_text(encoding="utf-8")
    pipeline.translate(lecturer.book, "en", print, only=[])
    after = (book.root / ENGLISH).read_text(encoding="utf-8")
    first, stop = after.index("## Нове"), after.index("## Summary")
    assert after[:first] + after[stop:] == before
    words_now = (book.root / CATALOGUE).read_text(encoding="utf-8")
    assert 'msgid "медіана"\nmsgstr ""' in words_now
    assert 'msgstr "counts the runs"' in words_now


def test_a_new_caption_may_use_the_originals_terms(lecturer):
    options = FIGURE.replace("fig-line", "fig-new").replace(
        "Оцінки на прямій.", "'Про {term}`фолд`.'"
    )
    drawn = cell("plt.plot([1, 2])\nplt.show()", options)
    edit(lecturer.tiny, PAGE, "Середнє дор", f"{drawn}Середнє дор")
    lecturer.accept()
    lecturer.build(language="en")
    assert "Figure 1.2 Про фолд." in words(article(lecturer.tiny.site / "en"))


def test_every_construct_survives_in_an_untranslated_page(tiny, author):
    write_specimen(tiny)
    cells = [v4.new_markdown_cell("# 3. Блокнот"), v4.new_code_cell("6 * 7")]
    tiny.write("chapters/lab.ipynb", json.dumps(v4.new_notebook(cells=cells)))
    tiny.chapters.append("lab")
    tiny.save_settings()
    tiny.write("editions/en/book.po", "")
    author.accept()
    author.build()
    site = tiny.site
    for name in ("one", "two", "lab"):
        pages = [
            BeautifulSoup(
                (s / f"chapters/{name}.html").read_bytes(), "html.parser"
            )
            for s in (site, site / "en")
        ]
        for tag in ("pre", "table", "img", "li", "math"):
            ours, theirs = (len(page.article.select(tag)) for page in pages)
            assert ours == theirs, (name, tag)
        assert EN.words.not_translated in pages[1].get_text()


def test_the_preview_shows_an_edit_of_the_translation(lecturer):
    book = lecturer.tiny
    with start(book, "serve", "--port", "0") as server:
        try:
            address = re.search(r"http\S+", read_until(server, "Serving"))[0]
            edit(book, ENGLISH, "All about", "More about")
            read_until(server, "The pages are shown")
            with urlopen(f"{address}en/chapters/one.html") as page:
                assert b"More about" in page.read()
        finally:
            server.terminate()


def test_half_translated_code_that_fails_is_only_a_notice(lecturer):
    code = 'table = {"сер" + "еднє": mean}\nprint(table["середнє"])'
    edit(lecturer.tiny, PAGE, "Середнє дор", cell(code) + "Середнє дор")
    lecturer.accept()
    assert "KeyError: 'mean'" in "\n".join(lecturer.notices())
    assert "0.5" in collect_values(english(lecturer)).printed


def test_settings_and_deleted_sections_and_pages_are_noticed(lecturer):
    book = lecturer.tiny
    book.config = book.config | {"author": "Кафедра"}
    book.save_settings()
    book.write("editions/en/chapters/gone.md", "# Gone\n")
    text = (book.root / ENGLISH).read_text(encoding="utf-8")
    book.write(ENGLISH, f"{text}\n## Gone\n% original: nemaie 0\n")
    said = "\n".join(lecturer.notices())
    assert "'Кафедра' is not translated in editions/en/book.po" in said
    assert "the original has no such section any more" in said
    assert "gone.md: the book has no such page" in said


def test_files_as_windows_saves_them_give_the_same_page(built, lecturer):
    for name in (PAGE, ENGLISH, CATALOGUE):
        path = lecturer.tiny.root / name
        saved = path.read_bytes().replace(b"\n", b"\r\n")
        path.write_bytes(b"\xef\xbb\xbf" + saved)
    assert text_of(english(lecturer)) == text_of(english(built))


def test_each_edition_has_its_own_address(built):
    book = built.tiny
    for folder in ("", "en/"):
        html = (book.site / folder / "index.html").read_text(encoding="utf-8")
        assert f'href="https://example.org/cv/{folder}index.html"' in html
        printed = Pdf(book.site / folder / "book.pdf").root.text()
        assert f"https://example.org/cv/{folder}notebooks.zip" in printed
        notebook = book.site / folder / "notebooks/one.ipynb"
        last = json.loads(notebook.read_bytes())["cells"][-1]["source"][-1]
        assert last.rstrip("/>").endswith(f"cv/{folder}".rstrip("/"))

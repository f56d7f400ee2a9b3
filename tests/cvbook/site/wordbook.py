"""A site made of a vocabulary, on which search is measured."""

from tests.cvbook.markup.rendering import rendered

N_SECTIONS = 250


def site_of(book, words, code="uk"):
    """Dealt like cards, words that look alike fall into different sections."""
    book.config["sphinx"]["config"]["language"] = code
    sections = [
        f"## S{start}\n\n{' '.join(words[start::N_SECTIONS])}"
        for start in range(N_SECTIONS)
    ]
    book.page("\n\n".join(sections), title="Words", header="")
    return rendered(book, "html")

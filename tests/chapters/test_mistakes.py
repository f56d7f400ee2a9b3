"""A chapter's main claim fails once the mistake is put in, or taken out."""

import pytest
from sklearn import config_context

from tests.chapters.excerpt import excerpt
from tests.chapters.pages import EXPECTED, PAGES

MISTAKES = {
    f"{stem}: {mistake['what']}": (stem, mistake)
    for stem, expected in EXPECTED.items()
    for mistake in expected.get("mistakes", [])
}


def run(code):
    # The build has checked these arguments, and small fits do little else.
    with config_context(skip_parameter_validation=True):
        exec(code, {})


def test_every_chapter_has_a_mistake():
    chapters = {stem for stem in PAGES if stem[0].isdigit()}
    assert chapters - {stem for stem, _ in MISTAKES.values()} == set()


@pytest.mark.thorough
@pytest.mark.parametrize("name", MISTAKES)
def test_the_claim_holds_until_the_edit(name):
    stem, mistake = MISTAKES[name]
    page, claim = PAGES[stem], mistake["claim"]
    cheaper = mistake.get("cheaper", [])
    run(excerpt(page, claim, cheaper))
    edited = excerpt(page, claim, [*cheaper, *mistake["edits"]])
    with pytest.raises(AssertionError) as failure:
        run(edited)
    # The claim itself, and no assertion of a library under it.
    assert str(failure.traceback[-1].path) == "<string>"

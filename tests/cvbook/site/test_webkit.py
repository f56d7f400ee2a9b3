"""The sample book in WebKit, at the width of a large phone."""

import pytest
from selenium.webdriver import Keys

from tests.conftest import ROOT, UK
from tests.cvbook.site.reader import WRAPPING_FAULTS
from tests.cvbook.site.styles import conditions
from tests.cvbook.site.test_listings import CODE
from tests.cvbook.site.webkit import open_webkit
from tests.programs import need

# Without these a page looks and works the same, or nearly.
DISPENSABLE = ("forced-color-adjust", "text-size-adjust", "details-marker")
NOTHING_IS_OPEN = "!document.querySelector(':popover-open')"


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    with open_webkit(tmp_path_factory.mktemp("webkit")) as tab:
        tab.driver.set_window_size(450, 800)  # its toolbar is no narrower
        tab.until("innerWidth <= 480")
        yield tab


@pytest.fixture
def visit(webkit, sample, serve):
    base = serve(sample)  # a new port, and so an empty storage

    def open_page(name):
        webkit.open(f"{base}/{name}.html")
        return webkit

    return open_page


def unknown(tab, css):
    asked = sorted(set(conditions(css)))
    refused = tab.run("arguments[0].filter(c => !CSS.supports(c))", asked)
    return [c for c in refused if not any(name in c for name in DISPENSABLE)]


def test_no_style_is_dropped(visit):
    sheets = sorted((ROOT / "cvbook").rglob("*.css"))
    css = "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    assert unknown(visit("index"), css) == []


def test_a_dropped_style_would_be_noticed(visit):
    css = "a { --size: 1px; color: var(--size); top: 0 } a, b:odd { top: 0 }"
    assert unknown(visit("index"), css) == ["(color: 1px)", "selector(b:odd)"]


def test_a_term_has_a_dotted_underline(visit):
    tab = visit("chapters/blocks")
    assert tab.run(
        "(s => [s.textDecorationLine, s.textDecorationStyle])"
        "(getComputedStyle(arguments[0]))",
        tab.find("a:has(.std-term)"),
    ) == ["underline", "dotted"]


def test_menu_leads_to_a_page_and_to_its_section(visit):
    tab = visit("index")
    tab.click(".menu-button")
    tab.click(".menu a[href$='lesson.html']")
    tab.find("#seredyna")
    tab.until("document.readyState === 'complete'")
    tab.click(".menu-button")
    tab.click(".menu a[href='#seredyna']")
    tab.until(NOTHING_IS_OPEN)
    heading = tab.find(":target > h2")
    tab.until("arguments[0].getBoundingClientRect().top < 100", heading)


def test_term_card_closes_and_lets_tab_go_on(visit):
    tab = visit("chapters/blocks")
    tab.click(".std-term")
    assert "Одна з частин" in tab.find(".term-card").text
    tab.click(".term-card button")
    tab.until(NOTHING_IS_OPEN)
    tab.press(Keys.ENTER)
    tab.find(".term-card")
    tab.press(*[Keys.TAB] * 4)
    tab.until("document.activeElement.textContent === 'задача'")
    tab.until(NOTHING_IS_OPEN)


def test_search_finds_another_form_of_a_word(visit):
    tab = visit("search")
    tab.find("#search-page-query").send_keys("серединою", Keys.ENTER)
    tab.click("#search-results a[href*='#seredyna']")
    assert "Середина" in tab.find("#seredyna mark").text


def test_guess_is_settled_and_claim_opens(visit):
    tab = visit("chapters/lesson")
    tab.click(".options > :not(.came-true) button")
    assert tab.find(".verdict:not(:empty)").text == UK.words.missed
    answer = tab.find(".answer[open] p").text
    assert answer == "Справдився варіант 1. Бо так додають."
    tab.click("button.claim")
    tab.click(".claim-card summary")
    assert "assert total" in tab.find(".claim-card").text
    assert tab.run(f"({WRAPPING_FAULTS})()") == []


def test_controls_change_the_frame(visit):
    tab = visit("chapters/driven")
    image, status = tab.find("figure img"), tab.find(".controls [role=status]")
    first = image.get_attribute("src")
    tab.click(".choice label")
    tab.find("[type=range]").send_keys(Keys.ARROW_RIGHT)
    tab.until("arguments[0].textContent.startsWith('16 <кола>')", status)
    assert image.get_attribute("src") != first
    tab.until("arguments[0].naturalWidth", image)


def test_code_wraps_and_is_selected_exactly(visit):
    tab = visit("chapters/listings")
    assert tab.run(f"({WRAPPING_FAULTS})()") == []
    tab.run("getSelection().selectAllChildren(arguments[0])", tab.find("pre"))
    assert tab.run("String(getSelection())").removesuffix("\n") == CODE


def test_place_and_mode_are_remembered(visit):
    tab = visit("chapters/lesson")
    tab.click(".mode-button")
    mode = tab.run("document.documentElement.dataset.theme")
    tab.run("arguments[0].scrollIntoView()", tab.find("#kinets > p"))
    tab.until("Object.values(localStorage).join().includes('kinets')")
    visit("index").click(".resume a")
    place = tab.find("#kinets > .resumed")
    tab.until("arguments[0].getBoundingClientRect().top < 100", place)
    assert tab.run("document.documentElement.dataset.theme") == mode


@pytest.mark.parametrize(
    ("ci", "stop"), [("", pytest.skip), ("true", pytest.fail)]
)
def test_a_missing_program_skips_and_in_ci_fails(monkeypatch, ci, stop):
    monkeypatch.setenv("CI", ci)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception)) as got:
        need("no-such-program", advice="install it")
    assert got.type is stop.Exception
    assert got.match("no-such-program on PATH: install it")

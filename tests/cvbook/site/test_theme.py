"""What a reader does with the theme, on the sample book."""

import pytest
from playwright.sync_api import expect

from tests.cvbook.site.documents import parsed
from tests.cvbook.site.reader import (
    PHONE,
    WIDE,
    follow,
    sideways_scroll,
    unfold,
    violations,
    violations_in_both_modes,
)

with_and_without_scripts = pytest.mark.parametrize("scripts", [True, False])
WATCH_START = """
    const {get} = Object.getOwnPropertyDescriptor(window, "localStorage");
    window.askedWhen = [];
    Object.defineProperty(window, "localStorage", {
        get: () => (askedWhen.push(document.readyState), get.call(window)),
    });
    addEventListener("DOMContentLoaded", () => {
        window.firstMode = document.documentElement.dataset.theme;
    });
"""
# Whether a square of 24 px, WCAG's least target, is all the link's own.
TAKES_A_TAP = """link => {
    const {x, y, width, height} = link.getBoundingClientRect();
    const hits = (dx, dy) => link.contains(
        document.elementFromPoint(x + width / 2 + dx, y + height / 2 + dy));
    return [-11.5, 11.5].every(dx => [-11.5, 11.5].every(dy => hits(dx, dy)));
}"""


def expect_mode(page, mode):
    expect(page.locator("html")).to_have_css("color-scheme", mode)


@pytest.mark.parametrize("screen", [WIDE, PHONE], ids=["wide", "phone"])
def test_axe_finds_nothing_folded_or_unfolded(open_sample, screen):
    page = open_sample("blocks", **screen)
    assert violations_in_both_modes(page) == []
    unfold(page)
    assert violations_in_both_modes(page) == []
    assert sideways_scroll(page) == 0


def test_axe_would_notice_faint_code_in_either_mode(open_sample):
    page = open_sample("blocks", **WIDE)
    page.add_style_tag(
        content="[data-theme=light] body {--keyword: #cccccc}"
        "[data-theme=dark] body {--keyword: #333333}"
    )
    found = violations_in_both_modes(page)
    assert {rule for rule, *_ in found} == {"color-contrast"}
    assert "#cccccc" in str(found)
    assert "#333333" in str(found)


@pytest.mark.parametrize("opener", [".menu-button", ".std-term"])
def test_axe_finds_nothing_in_what_pops_up(open_sample, opener):
    page = open_sample("blocks", **PHONE)
    page.tap(opener)
    expect(page.locator(":popover-open")).to_be_visible()
    assert violations(page) == []


@with_and_without_scripts
def test_menu_opens_on_a_phone(open_sample, scripts):
    page = open_sample("blocks", java_script_enabled=scripts, **PHONE)
    menu = page.get_by_role("navigation", name="Зміст книжки")
    expect(menu).to_be_hidden()
    page.get_by_role("button", name="Зміст").tap()
    expect(menu.locator("[aria-current=page]")).to_have_text("1 Блоки")
    menu.get_by_role("link", name="Кадри").tap()
    expect(page.locator("h1")).to_have_text("2. Кадри")


def test_no_link_lies_over_a_scrolled_menus_head(open_sample):
    page = open_sample("blocks", **PHONE)
    page.set_viewport_size({"width": 360, "height": 240})
    address = page.url
    page.tap(".menu-button")
    box = page.locator(".menu-head button").bounding_box()
    x, y = box["x"] + 10, box["y"] + box["height"] / 2
    page.locator(".menu a").first.evaluate(
        """(link, y) => link.closest(".menu").scrollBy(
            0, link.getBoundingClientRect().top + 10 - y)""",
        y,
    )
    page.touchscreen.tap(x, y)
    expect(page.locator(".menu")).to_be_hidden()
    page.tap(".menu-button")  # so any link has had its effect
    assert page.url == address


def test_menu_works_by_keyboard(open_sample):
    page = open_sample("blocks", **PHONE)
    page.focus(".menu-button")
    page.keyboard.press("Enter")
    expect(page.locator(".menu")).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    expect(page.locator(".menu a").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".menu")).to_be_hidden()
    expect(page.locator(".menu-button")).to_be_focused()


def test_first_tab_stop_skips_to_the_text(open_sample):
    page = open_sample("blocks", **WIDE)
    page.keyboard.press("Tab")
    expect(page.locator(".skip")).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(page.locator("main:target")).to_have_count(1)
    page.keyboard.press("Tab")
    expect(page.locator("article :focus")).to_have_count(1)


def test_pages_turn_both_ways(open_sample):
    page = open_sample("blocks")
    follow(page, page.locator("[rel=next]").click)
    expect(page.locator("h1")).to_have_text("2. Кадри")
    page.click("[rel=prev]")
    expect(page.locator("h1")).to_have_text("1. Блоки")


def test_outline_leads_to_a_heading_clear_of_the_bar(open_sample):
    page = open_sample("blocks", **WIDE)
    link = page.locator(".outline a").first
    link.click()
    expect(link).to_have_attribute("aria-current", "location")
    bar = page.locator(".bar").bounding_box()
    assert page.locator("h2").first.bounding_box()["y"] >= bar["height"]


def test_search_form_passes_the_query_on(open_sample):
    page = open_sample("blocks", **WIDE)
    page.get_by_role("searchbox").fill("kfold")
    page.keyboard.press("Enter")
    page.wait_for_url("**/search.html?q=kfold")


@with_and_without_scripts
def test_mode_follows_the_system(open_sample, scripts):
    page = open_sample("blocks", java_script_enabled=scripts)
    for mode in ("dark", "light"):
        page.emulate_media(color_scheme=mode)
        expect_mode(page, mode)


@pytest.mark.parametrize(
    ("system", "other"), [("light", "dark"), ("dark", "light")]
)
def test_chosen_mode_is_remembered(open_sample, system, other):
    page = open_sample("blocks", color_scheme=system)
    page.click(".mode-button")
    follow(page, page.locator("[rel=next]").click)
    expect(page.locator("h1")).to_have_text("2. Кадри")
    expect_mode(page, other)
    expect(page.locator(".mode-button")).to_have_attribute(
        "aria-pressed", str(other == "dark").lower()
    )


def test_a_choice_that_equals_the_system_outlasts_it(sample, new_page, serve):
    for base in (sample.as_uri(), serve(sample)):
        page = new_page(color_scheme="light")
        page.goto(f"{base}/index.html")
        page.click(".mode-button")
        page.click(".mode-button")
        page.emulate_media(color_scheme="dark")
        page.reload()
        expect_mode(page, "light")


def test_chosen_mode_reaches_a_new_tab(sample, new_page, serve):
    for base in (sample.as_uri(), serve(sample)):
        first = new_page()
        first.goto(f"{base}/index.html")
        second = first.context.new_page()
        second.goto(f"{base}/index.html")
        first.click(".mode-button")
        # A write takes its time to reach another tab.
        second.wait_for_function("localStorage.length")
        second.reload()
        expect_mode(second, "dark")


def test_a_file_starts_in_the_chosen_mode_without_storage(open_sample):
    """Asked too early, Chromium may cut a file off from its storage."""
    page = open_sample("blocks")
    page.click(".mode-button")
    page.add_init_script(WATCH_START)
    follow(page, page.locator("[rel=next]").click)
    assert page.evaluate("firstMode") == "dark"
    page.wait_for_function("askedWhen.length")
    assert set(page.evaluate("askedWhen")) == {"complete"}


def test_mode_toggles_where_storage_is_refused(open_sample):
    page = open_sample("blocks")
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() {throw 1}})"
    )
    page.reload()
    page.click(".mode-button")
    expect_mode(page, "dark")


def test_folds_open_without_scripts(open_sample):
    page = open_sample("blocks", java_script_enabled=False)
    for summary, content in [
        ("Відповідь", "Бо так."),
        ("Підказка про sum", "Додайте."),
        ("Розвʼязок", "1 + 1"),
        ("Код", 'print("надруковано")'),
    ]:
        expect(page.get_by_text(content)).to_be_hidden()
        page.locator("summary", has_text=summary).click()
        expect(page.get_by_text(content)).to_be_visible()


def test_nothing_dead_is_shown_without_scripts(open_sample):
    page = open_sample("driven", java_script_enabled=False, **WIDE)
    expect(page.locator("button:visible, input:visible")).to_have_count(0)


def test_boxes_have_ukrainian_titles_and_looks_of_their_own(open_sample):
    page = open_sample("blocks")
    expect(page.locator(".note .admonition-title")).to_have_text("Примітка")
    looks = page.locator(".admonition").evaluate_all(
        "all => all.map(getComputedStyle)"
        ".map(s => s.backgroundColor + s.borderTop + s.borderLeft)"
    )
    assert len(set(looks)) == len(looks) == 6


def test_lines_do_not_break_at_a_dash_an_error_or_a_links_number(sample):
    note = parsed(sample / "chapters/blocks.html").select(".note p")[-1]
    assert note.text == (
        "Між іншим\xa0— у задачі\xa01, а не a — b: 2\xa0±\xa01."
    )


def press_copy(page):
    # The button's answer goes away on a timer, which a slow test could miss.
    page.evaluate("() => { window.setTimeout = () => 0; }")
    button = page.locator(".copy").first
    button.click()
    return button


def test_copy_button_copies_the_code_alone(open_sample):
    page = open_sample(
        "blocks", permissions=["clipboard-read", "clipboard-write"]
    )
    button = press_copy(page)
    expect(button).to_have_text("Скопійовано")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("words = [")
    assert copied.endswith("]\nprint(*words, *words[:4])")


def test_without_a_clipboard_the_code_is_selected(open_sample):
    page = open_sample("blocks")
    page.evaluate("delete Navigator.prototype.clipboard")
    expect(press_copy(page)).to_have_text("Виділено, скопіюйте")
    assert page.evaluate("String(getSelection())").startswith("words = [")


def test_a_table_that_is_too_wide_scrolls_by_keyboard(open_sample):
    page = open_sample("blocks", **PHONE)
    scroller = page.locator(".tabular .scroller").first
    expect(scroller).to_have_attribute("tabindex", "0")
    scroller.press("ArrowRight")
    expect(scroller).not_to_have_js_property("scrollLeft", 0)


def test_only_a_page_with_code_offers_a_notebook(sample):
    def offered(name):
        page = parsed(sample / f"chapters/{name}.html")
        return [link["href"] for link in page.select("article [href$=ipynb]")]

    assert offered("blocks") == ["../notebooks/blocks.ipynb"]
    assert offered("terms") == []


def test_only_the_front_page_is_described_by_the_summary(sample):
    front, chapter = (
        parsed(sample / name).select_one("meta[name=description]")["content"]
        for name in ("index.html", "chapters/blocks.html")
    )
    assert front == 'Про "фолди".' != chapter


def test_each_citation_is_large_enough_to_tap(open_sample):
    page = open_sample("lesson", **PHONE)
    links = page.locator("article p a[href*='#cite-']").all()
    assert len(links) == 3
    for link in links:
        assert link.evaluate(TAKES_A_TAP), link.text_content()

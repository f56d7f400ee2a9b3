"""Figures that the reader drives."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cvbook.problems import BookError
from tests.cvbook.markup.rendering import rendered
from tests.cvbook.site.reader import PHONE, ZOOMED, path_of, too_tall_figures


def expect_frame(page, count, shape):
    """The sentence, the picture and the slider's spoken value all agree."""
    expect(page.get_by_role("status")).to_contain_text(f"{count} <{shape}>.")
    expect(page.get_by_role("slider")).to_have_attribute(
        "aria-valuetext", str(count)
    )
    address = page.locator("figure img").evaluate("image => image.src")
    picture = path_of(address)
    assert f'id="{count}-{shape}"' in picture.read_text(encoding="utf-8")


def top_of_next_paragraph(page):
    return page.get_by_text("Після рисунка").evaluate("p => p.offsetTop")


def test_keyboard_reaches_every_frame(open_sample):
    page = open_sample("driven")
    expect_frame(page, 4, "квадрати")
    page.get_by_role("slider", name="Точок").focus()
    for keys, count, shape in [
        (["ArrowRight"], 16, "квадрати"),
        (["Home"], 2, "квадрати"),
        (["Tab", "ArrowLeft"], 2, "кола"),
        (["Shift+Tab", "ArrowRight"], 4, "кола"),
        (["End"], 16, "кола"),
    ]:
        for key in keys:
            page.keyboard.press(key)
        expect_frame(page, count, shape)


def test_touch_changes_the_frame_and_moves_nothing(open_sample):
    page = open_sample("driven", **PHONE)
    before = top_of_next_paragraph(page)
    page.locator("label", has_text="кола").tap()
    slider = page.get_by_role("slider")
    for x, count in [(slider.bounding_box()["width"] - 5, 16), (5, 2)]:
        slider.tap(position={"x": x, "y": 20})
        expect_frame(page, count, "кола")
        assert top_of_next_paragraph(page) == before


def test_picture_and_controls_share_a_zoomed_screen(open_sample):
    page = open_sample("driven", **ZOOMED)
    assert too_tall_figures(page) == []
    page.add_style_tag(content=".driven {display: block !important}")
    assert too_tall_figures(page) == ["fig-points"]


def test_alt_text_describes_the_frame_that_is_shown(open_sample):
    page = open_sample("driven")
    image = page.locator("figure img")
    page.get_by_role("slider").press("ArrowLeft")
    expect(image).to_have_attribute("alt", "2 <квадрати>. Довге речення.")
    page.get_by_role("slider").press("ArrowRight")
    expect(image).to_have_attribute("alt", "Чотири точки.")


@pytest.mark.parametrize("is_phone", [False, True])
def test_a_low_window_shrinks_a_figure_but_not_a_phone(open_sample, is_phone):
    low = {"viewport": {"width": 683, "height": 300}, "has_touch": is_phone}
    page = open_sample("driven", java_script_enabled=False, **low)
    limit = "none" if is_phone else "247px"  # what the bar leaves
    expect(page.locator("figure img")).to_have_css("max-height", limit)


def test_without_scripts_the_static_figure_stands_alone(open_sample):
    page = open_sample("driven", java_script_enabled=False)
    expect(page.get_by_alt_text("Чотири точки.")).to_be_visible()
    expect(page.locator(".controls")).to_be_hidden()


def test_room_is_kept_for_a_figure_that_is_on_its_way(sample, new_page, serve):
    page = new_page(**PHONE)
    page.route("**/_images/*", lambda route: None)  # no answer yet
    address = f"{serve(sample)}/chapters/driven.html"
    page.goto(address, wait_until="domcontentloaded")
    before = top_of_next_paragraph(page)
    expect(page.locator("figure img")).to_have_js_property("complete", False)
    page.unroute("**/_images/*")
    page.wait_for_load_state()
    assert top_of_next_paragraph(page) == before


def test_missing_frame_is_reported(sample, new_page, tmp_path):
    skip_frames = shutil.ignore_patterns("frame-*.svg")
    site = shutil.copytree(sample, tmp_path / "site", ignore=skip_frames)
    page = new_page()
    page.goto((site / "chapters" / "driven.html").as_uri())
    page.get_by_role("slider").press("End")
    expect(page.get_by_role("status")).to_contain_text("Не вдалося")
    expect(page.get_by_alt_text("Чотири точки.")).to_be_visible()


def test_ink_suits_the_mode(open_sample):
    page = open_sample("driven")
    expect(page.locator("figure img")).to_have_css("filter", "none")
    page.emulate_media(color_scheme="dark")
    inverted = re.compile("invert")
    expect(page.locator("figure img")).to_have_css("filter", inverted)


def test_frames_that_cannot_be_shown_fail_the_build(tiny):
    source = Path(__file__).with_name("sample") / "driven.md"
    text = source.read_text(encoding="utf-8")
    tiny.page(
        text.replace("figsize=(4.6, 2)", "figsize=(4.6, 2 + (count > 4))")
        + tiny.cell(
            'glue_frames("fig-typo", draw, controls, start=[4, "кола"])',
            ":tags: [remove-cell]",
        )
    )
    with pytest.raises(BookError, match=r"chapters/one\.md") as failure:
        rendered(tiny, "html")
    failure.match(r"glue_frames\('fig-typo'\): no figure")
    failure.match("differ in size")

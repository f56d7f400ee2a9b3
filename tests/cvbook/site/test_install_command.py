"""The command of `{install}` leads to the wheel wherever the site is."""

import pytest
from playwright.sync_api import expect

from tests.cvbook.markup.rendering import rendered
from tests.cvbook.site.reader import PHONE, sideways_scroll, wrapping_faults
from tests.cvbook.test_wheel import ADDRESS, FILE, INSTALL, offer


@pytest.mark.parametrize("built_for", [None, ADDRESS])
def test_a_phone_copies_the_address_at_which_it_reads(
    tiny, new_page, serve, built_for
):
    tiny.config["html"]["baseurl"] = built_for
    offer(tiny).page(INSTALL)
    site = rendered(tiny, "html")
    page = new_page(**PHONE, permissions=["clipboard-read", "clipboard-write"])
    for base in (site.as_uri(), serve(site)):
        page.goto(f"{base}/chapters/one.html")
        block = page.locator("article section")
        expect(block.locator("pre")).to_have_text(
            f'pip install "{base}/{FILE}"'
        )
        expect(block).not_to_contain_text("Спершу завантажте")
        assert block.locator("p a").evaluate("a => a.href") == f"{base}/{FILE}"
        assert (sideways_scroll(page), wrapping_faults(page)) == (0, [])
    block.locator(".copy").tap()
    expect(block.locator(".copy")).to_have_text("Скопійовано")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == f'pip install "{base}/{FILE}"'

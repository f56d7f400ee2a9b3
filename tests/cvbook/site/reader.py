"""What the site's tests ask of a page that is open in the browser."""

from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

from axe_playwright_python.sync_playwright import Axe

from tests.conftest import UK

# The first has no window to draw, so a tab costs a third as much.
BROWSERS = [
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
]
# In ms. It only ends a wait that is hopeless, however busy the machine is.
PATIENCE = 180_000
WIDE = {"viewport": {"width": 1366, "height": 768}}
# Not `is_mobile`: it would zoom out to fit a page that is too wide.
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True}
# A laptop's 1366 × 768 at 200% zoom, less the browser's own bars.
ZOOMED = {"viewport": {"width": 683, "height": 325}}
WRAPPING_FAULTS = Path(__file__).with_name("wrapping.js").read_text("utf-8")
AXE_OPTIONS = {
    "resultTypes": ["violations"],
    "rules": {
        "label-content-name-mismatch": {"enabled": True},
        "target-size": {"enabled": True},
    },
}
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# Only these leave the page: axe's whole answer is slow to carry over.
VIOLATIONS = """async ([context, options]) => {
    const {violations} = await axe.run(context, options);
    return violations.flatMap(rule => rule.nodes.map(
        node => [rule.id, node.html.slice(0, 200), node.failureSummary]));
}"""
NEXT_SCREEN = """() => {
    const before = scrollY;
    scrollBy(0, 0.8 * innerHeight);
    return scrollY > before;
}"""


@contextmanager
def open_tab(browser, **options):
    with browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE)
        yield context.new_page()


@contextmanager
def open_file(browser, path, **options):
    """A tab for several tests to share, as a tab costs more than most."""
    with open_tab(browser, **options) as page:
        page.goto(path.as_uri())
        yield page


def path_of(address):
    return Path(unquote(urlsplit(address).path))


def watch_loading(page, base):
    """A list that fills with script errors and failed or outside requests."""
    faults = []

    def note(fault):
        faults.append((page.url, str(fault)))

    def note_failure(request):
        # Leaving a page cancels the late request for its icon.
        if request.failure != "net::ERR_ABORTED":
            note(request.url)

    def note_if_outside(request):
        # Python and Chromium escape different characters of a path.
        if not unquote(request.url).startswith(unquote(f"{base}/")):
            note(request.url)

    page.on("request", note_if_outside)
    page.on("pageerror", note)
    page.on("requestfailed", note_failure)
    page.on("response", lambda got: got.ok or note(got.url))
    return faults


def follow(page, action):
    """Do what leads to another page, and let that page's scripts start."""
    with page.expect_event("load"):
        action()


def settle(page):
    """Let the page be drawn, so that its observers have had their turn."""
    page.evaluate(
        """async () => {
            await new Promise(requestAnimationFrame);
            await new Promise(requestAnimationFrame);
        }"""
    )


def visit(page, address):
    """Returns the offer to go on reading, which may be hidden."""
    page.goto("about:blank")  # or only the hash might change
    page.goto(address)
    settle(page)
    return page.get_by_role("complementary", name=UK.words.resume)


def read_through(page, seconds=30, screens=100):
    """Down a page whose clock is the test's, so long on each screen."""
    for _ in range(screens):
        page.clock.run_for(seconds * 1000)
        if not page.evaluate(NEXT_SCREEN):
            break
        settle(page)


def unfold(page):
    page.evaluate(
        "document.querySelectorAll('details').forEach(d => d.open = true)"
    )
    settle(page)


def violations(page, leave_out=(), options=AXE_OPTIONS):
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(content=Axe().axe_script)
        # Over a gradient, axe would pass any colour as "cannot tell".
        page.add_style_tag(content=".scroller {background-image: none}")
    settle(page)
    return page.evaluate(VIOLATIONS, [{"exclude": list(leave_out)}, options])


def violations_in_both_modes(page, leave_out=()):
    """Dark mode changes nothing but colours, so only they are tried twice."""
    page.emulate_media(color_scheme="dark")
    colours = {"resultTypes": ["violations"], "runOnly": COLOUR_RULES}
    in_dark = violations(page, leave_out, colours)
    page.emulate_media(color_scheme="light")
    return violations(page, leave_out) + in_dark


def wrapping_faults(page):
    return page.evaluate(WRAPPING_FAULTS)


def too_tall_figures(page):
    """Those whose picture and controls do not fit under the bar."""
    return page.evaluate(
        """[...document.querySelectorAll("figure:has(img)")].filter(figure => {
            const [a, b = a] = [...figure.querySelectorAll("img, .controls")]
                .map(part => part.getBoundingClientRect());
            const bar = document.querySelector(".bar").offsetHeight;
            const span = Math.max(a.bottom, b.bottom) - Math.min(a.top, b.top);
            return span > innerHeight - bar;
        }).map(figure => figure.id)"""
    )


def sideways_scroll(page):
    """By how many pixels the page is wider than the window."""
    return page.evaluate(
        "(root => root.scrollWidth - root.clientWidth)"
        "(document.documentElement)"
    )


def ask(page, query):
    """The titles of the results, which the page shows as Enter goes down."""
    page.fill("#search-page-query", query)
    page.press("#search-page-query", "Enter")
    return page.locator("#search-results h2").all_text_contents()

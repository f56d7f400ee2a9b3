"""Where the search page's results lead."""

import re

from tests.cvbook.site.reader import ask

LINKS = "links => links.map(link => link.getAttribute('href'))"


def addresses_found(page, query):
    """Less the parameters that tell the opened page what to mark."""
    ask(page, query)
    links = page.locator("#search-results h2 a").evaluate_all(LINKS)
    return [re.sub(r"\?[^#]*", "", link) for link in links]

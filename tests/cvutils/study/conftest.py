import pytest

from cvutils.language import speaking


@pytest.fixture(autouse=True)
def in_english():
    with speaking("en"):
        yield

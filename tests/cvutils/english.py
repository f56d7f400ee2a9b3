"""What any finished English message looks like."""

import re

CYRILLIC = re.compile("[\u0400-\u04ff«»]")
FIELD = re.compile(r"\{\w*(![rs])?(:[^{}\s]*)?\}")


def assert_english(text):
    assert not CYRILLIC.search(text), text
    # A bare {} is an empty dictionary in the reader's answer.
    assert not FIELD.search(text.replace("dict {}", "")), text

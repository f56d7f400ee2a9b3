"""Every solution that a checker refuses is tried in English as well."""

import re

import pytest

from cvutils.language import speaking
from cvutils.tasks import runner
from tests.cvutils.english import assert_english

ECHOED = "str '\N{CYRILLIC CAPITAL LETTER A}'"  # from the reader's own answer
INTERNALS = re.compile(
    r"spy|spies|witness|weigher|album|disguise|шпигун|_try_"
    r"|(?-i:Journal)|[.']journal|journal=",
    re.IGNORECASE,
)


@pytest.fixture(autouse=True)
def refusals_in_english(monkeypatch):
    """Right solutions take the longest and all get one line: they run once."""
    judge = runner._judge

    def judge_twice(check, answer):
        verdict = judge(check, answer)
        if not verdict:
            with speaking("en"):
                english = judge(check, answer).message
            assert english[0] == verdict.message[0], english
            assert_english(english.replace(ECHOED, ""))
            assert not INTERNALS.search(verdict.message + english), english
        return verdict

    monkeypatch.setattr(runner, "_judge", judge_twice)

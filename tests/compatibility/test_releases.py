"""What a release offered is still there. `record.py` made the lists."""

import json
import re
from pathlib import Path

import pytest

from cvbook import cli
from tests.compatibility.record import find, flags, parameters

RELEASES = sorted(Path(__file__).with_name("releases").glob("*.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def release(request):
    return json.loads(request.param.read_bytes())


def broken_calls(old, new):
    """The parameters that would break or change a call that used to work."""
    today = {name: (at, *rest) for at, (name, *rest) in enumerate(new)}
    for position, (name, kind, *default) in enumerate(old):
        at, new_kind, *new_default = today.pop(name, (None, None))
        is_moved = "positional" in kind and at != position
        is_narrower = new_kind not in (kind, "positional_or_keyword")
        if is_moved or is_narrower or (default and default != new_default):
            yield name
    for name, (_, kind, *default) in today.items():
        if not default and not kind.startswith("var_"):
            yield name


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (lambda a, b=1, *, c=2: 0, []),
        (lambda a=0, b=1, d=3, c=2, **more: 0, []),
        (lambda a, b=1: 0, ["c"]),
        (lambda a, d=3, b=1, *, c=2: 0, ["b"]),
        (lambda a, *, b=1, c=2: 0, ["b"]),
        (lambda a, b=5, *, c: 0, ["b", "c"]),
        (lambda a, b=1, *, c=2, d: 0, ["d"]),
    ],
)
def test_only_a_change_that_breaks_a_call_is_noticed(new, expected):
    old = parameters(lambda a, b=1, *, c=2: 0)
    assert list(broken_calls(old, parameters(new))) == expected


def test_names_take_the_same_arguments(release):
    broken = [
        f"{name}({parameter})"
        for name, old in release["names"].items()
        for parameter in broken_calls(old or [], parameters(find(name)) or [])
    ]
    assert broken == []


def test_commands_take_the_same_flags(release, capsys):
    for command, old in release["commands"].items():
        with pytest.raises(SystemExit, match="0"):
            cli.main([command, "--help"])
        assert set(old) <= set(flags(capsys.readouterr().out)), command


@pytest.fixture(scope="module")
def addresses(site):
    found = {path.relative_to(site).as_posix() for path in site.rglob("*")}
    for name in [name for name in found if name.endswith(".html")]:
        page = (site / name).read_text(encoding="utf-8")
        ids = re.findall(r'<[^<>]*\sid="([^"]+)"', page)
        found |= {f"{name}#{anchor}" for anchor in ids}
    return found


def test_addresses_still_lead_somewhere(release, addresses):
    lost = [name for name in release["addresses"] if name not in addresses]
    assert lost == [], "Keep an old anchor as a label: see docs/site.md."

"""The package loads a module only when something in it is asked for."""

import subprocess
import sys

import pytest

import cvutils


def loaded_by(code, root):
    report = "print(*(m for m in sys.modules if m.startswith('cvutils.')))"
    output = subprocess.check_output(
        [sys.executable, "-c", f"import sys; {code}; {report}"],
        cwd=root,
        encoding="utf-8",
    )
    return {name.removeprefix("cvutils.") for name in output.split()}


def test_a_function_brings_only_its_own_modules(root):
    assert loaded_by("import cvutils", root) == set()
    assert loaded_by("from cvutils import make_folds", root) == {
        "splitters",
        "guards",
        "language",
    }


def test_a_module_is_an_attribute_without_an_import_of_its_own(root):
    assert "splitters" in loaded_by("import cvutils; cvutils.splitters", root)


@pytest.mark.parametrize("name", cvutils.__all__)
def test_every_public_name_is_there(name):
    assert getattr(cvutils, name).__name__ == name
    assert name in dir(cvutils)


def test_an_unknown_name_is_an_ordinary_error():
    assert not hasattr(cvutils, "make_fold")
    with pytest.raises(ImportError, match="make_fold"):
        from cvutils import make_fold  # noqa: F401

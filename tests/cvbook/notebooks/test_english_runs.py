"""Every English notebook. A file of its own gets a worker of its own."""

import pytest

from tests.cvbook.notebooks.real import NAMES, check_run


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_it_runs(site, results, name, student_python, tmp_path):
    check_run(site, results, "en", name, student_python, tmp_path)

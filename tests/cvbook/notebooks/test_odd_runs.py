"""Half of the notebooks; another worker can take test_even_runs.py."""

import pytest

from tests.cvbook.notebooks.real import RUNS, check_run


@pytest.mark.slow
@pytest.mark.parametrize(("code", "name"), RUNS[1::2])
def test_it_runs_alone_and_prints_what_the_book_shows(
    site, results, code, name, student_python, tmp_path
):
    check_run(site, results, code, name, student_python, tmp_path)

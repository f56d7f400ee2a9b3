"""What is remembered outlasts a process, but no change of the code."""

from cvbook import memory


def test_a_result_is_computed_once_for_each_folder(tmp_path):
    def in_a_new_process():
        @memory.remembered
        def double(number):
            asked.append(number)
            return 2 * number

        return [double(1), double(2), double(1)]

    asked = []
    for name, fresh, count in [
        *(("old", False, 2), ("old", False, 2)),
        *(("new", False, 4), ("new", True, 6)),
    ]:
        memory.keep_in(tmp_path / name, fresh)
        assert (in_a_new_process(), len(asked)) == ([2, 4, 2], count)
    assert [path.name for path in tmp_path.iterdir()] == ["new"]

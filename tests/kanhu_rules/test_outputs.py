import os
import threading

import pytest

from kanhu_rules import InvalidFileError
from kanhu_rules.outputs import Output, marked, write_atomically


def test_a_write_that_fails_half_way_leaves_the_old_file_and_no_litter(tmp_path):
    out = tmp_path / "out"
    out.write_bytes(b"good")

    def fill_the_disk():
        with Output(out, marked("good")).open() as file:
            file.write(b"n")
            raise OSError(28, "No space left on device")

    with pytest.raises(InvalidFileError, match=r"out.*No space left"):
        fill_the_disk()
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("out", b"good")]


def test_a_file_that_appears_during_the_work_is_left_alone(tmp_path):
    out = tmp_path / "out"
    with pytest.raises(InvalidFileError, match="left alone"), Output(out, marked("ours")).open():
        out.write_text("a thesis")
    assert out.read_text() == "a thesis"


def test_a_new_file_gets_its_folders_and_the_usual_permissions(tmp_path):
    (tmp_path / "usual").touch()
    write_atomically(tmp_path / "a/b/out", b"new")
    assert (tmp_path / "a/b/out").stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_a_link_and_the_permissions_behind_it_survive(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    received = []
    reader = threading.Thread(target=lambda: received.append(pipe.read_bytes()), daemon=True)
    reader.start()
    write_atomically(pipe, b"new")
    reader.join(10)
    assert (received, pipe.is_fifo()) == ([b"new"], True)


@pytest.mark.parametrize("name", ["folder", "file/below", "new/", "loop", "loop/below"])
def test_a_place_that_cannot_hold_a_file_is_refused_by_name(tmp_path, name):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(InvalidFileError, match=name):
        write_atomically(f"{tmp_path}/{name}", b"new")

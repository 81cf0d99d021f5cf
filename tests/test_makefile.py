"""The environment that ``make`` keeps in ``.venv``."""

import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, need

pytestmark = pytest.mark.slow


def remakes_environment(folder):
    program = need(shutil.which("make"), "make")
    command = [program, "-f", ROOT / "Makefile", f"PYTHON={sys.executable}", ".venv/pyvenv.cfg"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    return "-m venv" in run.stdout


def test_a_half_made_or_copied_environment_is_made_anew_and_a_sound_one_is_kept(tmp_path):
    first, copy = tmp_path / "看虎 edition", tmp_path / "copy"
    # This is what Debian's Python leaves behind when it lacks python3-venv.
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", first / ".venv"], check=True)
    assert remakes_environment(first)
    assert not remakes_environment(first)
    shutil.copytree(first, copy, symlinks=True)
    assert remakes_environment(copy)

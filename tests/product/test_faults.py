"""Commands that are killed midway lose nothing, leave no one working, and run again."""

import os
import signal
import subprocess
import sys

import pytest

import hideme

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these are POSIX's signals")

FAST = ["--detector", "linkcomm", "--effort", "quick"]

# The signal arrives when the new content is written, but not yet in its place.
KILLED_WHILE_WRITING = """
import os, sys, time
number = int(sys.argv.pop(1))
os.fsync = lambda _: (os.kill(os.getpid(), number), time.sleep(30))
from hideme.cli import main
main()
"""

KILLED_WITH_WORKERS = """
import os, signal, sys, hideme
from multiprocessing import active_children
def progress(stage, done, best):
    if done:
        print(*(child.pid for child in active_children()), flush=True)
        os.kill(os.getpid(), signal.SIGKILL)
hideme.compare(hideme.demo_problem()[0], sys.argv[1], workers=2, progress=progress)
"""


@pytest.fixture(params=["plan", "picture", "apply"])
def writing(request, town_arguments, town_plan, tmp_path):
    """A command, whose last argument is a file that it replaces."""
    hideme.save_plan(town_plan, plan := tmp_path / "plan.json")
    command = {
        "plan": ["plan", *town_arguments, *FAST, "-o", tmp_path / "out.json"],
        "picture": ["plan", *town_arguments, *FAST, "--picture", tmp_path / "out.svg"],
        "apply": ["apply", town_arguments[0], "--plan", plan, "-o", tmp_path / "out.csv"],
    }[request.param]
    command[-1].write_text("old")
    return command


@pytest.mark.parametrize(("name", "code", "drafts"), [("SIGKILL", -9, 1), ("SIGTERM", 130, 0)])
def test_a_killed_command_leaves_the_old_file_and_runs_again(run, writing, name, code, drafts):
    script = [sys.executable, "-c", KILLED_WHILE_WRITING, str(int(getattr(signal, name)))]
    killed, output = subprocess.run([*script, *writing], capture_output=True), writing[-1]
    assert (killed.returncode, output.read_text()) == (code, "old")
    assert b"Traceback" not in killed.stderr
    assert [path.stat().st_mode & 0o077 for path in output.parent.glob(".hideme-*")] == [0] * drafts
    assert run(*writing).exit_code == 0
    assert "Robin" in output.read_text()


def test_workers_end_when_their_parent_is_killed(tmp_path):
    script = [sys.executable, "-c", KILLED_WITH_WORKERS, tmp_path / "out"]
    with subprocess.Popen(script, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        assert len(parent.stdout.readline().split()) == 2
        # Each worker holds this pipe open for as long as it lives.
        assert parent.communicate(timeout=40)[0] == b""
    assert parent.returncode == -signal.SIGKILL

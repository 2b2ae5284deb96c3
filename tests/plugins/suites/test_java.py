import os
import shutil
import subprocess
import sys
import time

import psutil
import pytest

from nesta_core.errors import NestaError
from nesta_plugins.suites.simulators.java import Java

pytest.importorskip("textworld_express")
pytestmark = pytest.mark.skipif(not shutil.which("java"), reason="needs Java")

ENDLESS = (
    "--suite express --set express.game=coin --set express.games=1000 --eval-episodes 10000 --policy random"
)
COMMAND = [sys.executable, "-m", "nesta_cli", "run", *ENDLESS.split()]


def runs(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.fixture
def playing():
    """A long run, and its Java process once the two are connected."""
    with psutil.Popen(COMMAND, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as run:
        try:
            wait_for(run.net_connections)
            (java,) = run.children()
            yield run, java
        finally:
            if runs(run):
                run.kill()


def test_java_does_not_outlive_a_killed_run(playing):
    run, java = playing
    run.kill()
    assert wait_for(lambda: not runs(java))


def test_a_simulator_that_dies_ends_the_run_with_a_message(playing):
    run, java = playing
    java.kill()
    message = run.stderr.read()
    assert run.wait() == 2
    assert "Java process of the suite 'express' has stopped" in message and "Traceback" not in message


def test_missing_java_is_explained(tmp_path):
    done = subprocess.run(COMMAND, env={**os.environ, "PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 2 and "needs Java 8 or later" in done.stderr


def test_a_missing_package_is_explained():
    with pytest.raises(NestaError, match=r"package absent_simulator.*extra 'absent'"):
        Java("absent", "absent_simulator", "absent.jar").require_package()

import os
import pty
import re
import subprocess
import sys
import termios


def test_a_long_job_shows_the_time_left_on_a_terminal_only():
    code = """import time; from moses_plugins import progress
progress._SECONDS_BEFORE_SHOWING = 0; progress.show_progress()
for _ in progress.counted(iter("abc"), "waiting", like="abc"): time.sleep(0.11)"""
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    subprocess.run([sys.executable, "-c", code], stderr=terminal, check=True)
    assert re.search(r"waiting.* 2/3 \[00:0\d<00:0\d", os.read(screen, 4096).decode())
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stderr == b""

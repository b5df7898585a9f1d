"""What the benchmarks share: the data folder, and timing of whole commands."""

import contextlib
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("MOSES_PLUGINS_DATA", ROOT.parent / "shared" / "data"))
PROGRAM = [sys.executable, "-m", "moses_plugins"]


def _kilobytes_below(pid):
    """Processes come and go meanwhile."""
    total = 0
    with contextlib.suppress(OSError):
        for task in Path(f"/proc/{pid}/task").iterdir():
            for child in (task / "children").read_text().split():
                total += _kilobytes_below(child)
                with contextlib.suppress(OSError, TypeError):
                    total += int(re.search(r"Pss: +(\d+)", Path(f"/proc/{child}/smaps_rollup").read_text())[1])
    return total


@contextlib.contextmanager
def memory_samples():
    """Of everything that we start, in GB. Proportional sizes, so that pages shared with workers count once."""
    samples, ended = [0], threading.Event()

    def sample():
        while not ended.wait(0.25):
            samples.append(_kilobytes_below(os.getpid()) * 1024 / 1e9)

    threading.Thread(target=sample).start()
    try:
        yield samples
    finally:
        ended.set()


def measure(command, stdin=None, stdout=None):
    """Wall seconds, CPU seconds, and the peak memory in GB."""
    with (
        open(stdin or os.devnull, "rb") as source,
        open(stdout or os.devnull, "wb") as sink,
        tempfile.TemporaryFile() as messages,
        memory_samples() as samples,
    ):
        start = time.perf_counter()
        process = subprocess.Popen([str(part) for part in command], stdin=source, stdout=sink, stderr=messages)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            messages.seek(0)
            raise SystemExit(f"failed: {command}\n{messages.read().decode()}")
    return seconds, usage.ru_utime + usage.ru_stime, max(usage.ru_maxrss * 1024 / 1e9, *samples)


def show(name, figures):
    print(f"{name}: {figures[0]:.2f} s, {figures[1]:.2f} s of CPU, {figures[2]:.2f} GB", flush=True)


def best_time(function, repeats=3):
    """The least CPU time of several calls, and the last result."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = function()
        times.append(time.process_time() - start)
    return min(times), result

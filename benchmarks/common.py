"""What the benchmarks share: the data folder, and timing of whole commands."""

import contextlib
import os
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("MOSES_PLUGINS_DATA", ROOT.parent / "shared" / "data"))
PROGRAM = [sys.executable, "-m", "moses_plugins"]


def _sample_memory(pid, samples, ended):
    """Proportional set sizes, so that pages shared with forked workers count once."""
    while not ended.wait(1):
        with contextlib.suppress(OSError, TypeError):
            if workers := Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
                texts = [Path(f"/proc/{it}/smaps_rollup").read_text() for it in (pid, *workers)]
                samples.append(sum(int(re.search(r"Pss: +(\d+)", text)[1]) for text in texts))


def measure(command, stdin=None, stdout=None):
    """Wall seconds, CPU seconds, and the peak memory in GB, with that of its workers sampled each second."""
    start = time.perf_counter()
    with open(stdin or os.devnull, "rb") as source, open(stdout or os.devnull, "wb") as sink:
        process = subprocess.Popen([str(part) for part in command], stdin=source, stdout=sink)
        samples, ended = [0], threading.Event()
        threading.Thread(target=_sample_memory, args=(process.pid, samples, ended)).start()
        _, status, usage = os.wait4(process.pid, 0)
        ended.set()
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, max(usage.ru_maxrss, *samples) * 1024 / 1e9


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

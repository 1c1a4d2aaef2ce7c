#!/usr/bin/env python3
"""Times `gpuvet explain` on 100 MB logs of several shapes, beside one grep for "error". The target is 2 s for each.

Usage: explain.py BUILD-FOLDER
"""

from __future__ import annotations

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

SIZE = 100_000_000
LAST_LINE = "NVRM: Xid (PCI:0000:01:00): 79, pid=1, GPU has fallen off the bus.\n"
numbers = random.Random(1)


def stamp() -> str:
    return f"2027-01-02 10:{numbers.randrange(60):02}:{numbers.random() * 60:09.6f}"


SHAPES: dict[str, Callable[[], str]] = {
    "training": lambda: (
        f"{stamp()} INFO step {numbers.randrange(10**6)} on cuda:0, loss {numbers.random():.4f}, "
        f"test error: {numbers.random():.3f}, 412 samples/s\n"
    ),
    "progress bars": lambda: f"\r\x1b[32m{numbers.randrange(100)}%|██████    |\x1b[0m {numbers.random():.2f} it/s",
    "one line": lambda: f"{numbers.random()} loss ",
    "short lines": lambda: f"{numbers.random():.4f}\n",
    "harmless repeats": lambda: (
        f"E0000 00:00:{numbers.random() * 1e9:.6f} 7 cuda_dnn.cc:83] Unable to register cuDNN "
        "factory: Attempting to register factory for plugin cuDNN\n"
    ),
    "cause repeats": lambda: (
        f"[{numbers.random() * 1e5:.6f}] NVRM: Xid (PCI:0000:01:00): 43, "
        f"pid={numbers.randrange(10**6)}, name=python, Ch 00000008\n"
    ),
    "unknown repeats": lambda: f"{stamp()} ValueError: sample {numbers.randrange(10**6)} has no label\n",
    "missing files": lambda: (
        f"{stamp()} Failed to load img_{numbers.randrange(10**9)}.jpg: No such file or directory, "
        f"label {numbers.randrange(10**9)} not found\n"
    ),
}


def measure(command: list[str]) -> tuple[bytes, float, float, float]:
    """Gives the output, wall seconds, CPU seconds and peak MiB."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read() if process.stdout else b""
        usage = os.wait4(process.pid, 0)[2]
    return output, time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(f"{'100 MB of':18}{'wall s':>8}{'CPU s':>8}{'peak MiB':>10}{'grep s':>8}")
    for name, make in SHAPES.items():
        with tempfile.TemporaryDirectory() as folder:
            log = Path(folder, "log")
            block = "".join(make() for _ in range(20_000)).encode()
            with log.open("wb") as file:
                for _ in range(SIZE // len(block) + 1):
                    file.write(block)
                file.write(LAST_LINE.encode())
            gpuvet = str(Path(sys.argv[1], "bin/gpuvet"))
            output, wall, cpu, peak = measure([gpuvet, "explain", str(log), "--json", "--log-only"])
            if json.loads(output)["findings"][0]["code"] != "gpu-fell-off-bus":
                sys.exit(f"The last line of '{name}' was missed.")
            print(f"{name:18}{wall:8.2f}{cpu:8.2f}{peak:10.0f}{measure(['grep', '-ci', 'error', str(log)])[1]:8.2f}")


if __name__ == "__main__":
    main()

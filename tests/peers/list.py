#!/usr/bin/env python3
"""Times `gpuvet list` on this machine beside nvidia-smi, and gpuvet's own share on 1 and 16 simulated cards."""

from __future__ import annotations

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path


def show_time(label: str, command: list[str], runs: int) -> None:
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        seconds.append(time.perf_counter() - start)
    print(f"{label:44} median {statistics.median(seconds):.3f} s, longest {max(seconds):.3f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--inside", help=argparse.SUPPRESS)
    options = parser.parse_args()
    gpuvet = str(options.build / "bin/gpuvet")
    if options.inside:
        show_time(options.inside, [gpuvet, "list"], options.runs)
        return

    show_time("gpuvet list", [gpuvet, "list"], options.runs)
    show_time("gpuvet", [gpuvet], options.runs)
    if shutil.which("nvidia-smi"):
        for arguments in ([], ["-q"], ["topo", "-m"]):
            show_time(" ".join(["nvidia-smi", *arguments]), ["nvidia-smi", *arguments], options.runs)
    simulate = options.build / "tests/simulate"
    for count in (1, 16) if simulate.exists() else ():
        patch = json.dumps({"cards": [{"preset": "h100"}] * count})
        again = [sys.executable, __file__, str(options.build), f"--runs={options.runs}"]
        label = f"gpuvet list, {count} simulated (no driver time)"
        subprocess.run([str(simulate), "rtx-4090", patch, "--", *again, f"--inside={label}"], check=True)


if __name__ == "__main__":
    main()

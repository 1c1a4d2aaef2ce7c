#!/usr/bin/env python3
"""Times `gpuvet render` and `gpuvet fleet`. Usage: reports.py BUILD-FOLDER [REPORT]

The fleet is made of copies of one report, each grown to about 100 kB and given its own host name.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[2] / "resources/samples"
REPORT_BYTES = 100_000


def measure(title: str, command: list[str | Path], runs: int) -> None:
    results = []
    for _ in range(runs):
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
            _, status, usage = os.wait4(child.pid, 0)
        if status != 0:
            sys.exit(f"{title} failed")
        results.append((time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    wall, cpu, memory = sorted(results)[runs // 2]
    print(f"{title:44} {wall:6.2f} s   {cpu:6.2f} s of CPU   {memory:5.0f} MiB", flush=True)


def fleet_template(source: Path) -> str:
    report = json.loads(source.read_text())
    report["host"]["name"] = "@HOST@"
    report["cards"] = report["cards"][:2]
    measurements = report["cards"][0]["measurements"]
    while len(text := json.dumps(report, indent=4)) < REPORT_BYTES:
        measurements.append(measurements[len(measurements) // 2] | {"id": str(len(measurements)), "headline": False})
    return text


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    gpuvet = Path(sys.argv[1]) / "bin/gpuvet"
    with tempfile.TemporaryDirectory() as scratch:
        for sample in sorted(SAMPLES.glob("*.json")):
            for suffix in ("png", "pdf"):
                measure(
                    f"render {sample.stem} as {suffix}", [gpuvet, "render", sample, "-o", f"{scratch}/a.{suffix}"], 5
                )
        template = fleet_template(Path(sys.argv[2]) if len(sys.argv) == 3 else SAMPLES / "faulty-cards.json")
        for count in (1_000, 10_000):
            for number in range(count):
                Path(scratch, f"{number}.json").write_text(template.replace("@HOST@", f"node{number}"))
            measure(f"fleet, {count:,} reports of {len(template) // 1000} kB", [gpuvet, "fleet", scratch], 3)


if __name__ == "__main__":
    main()

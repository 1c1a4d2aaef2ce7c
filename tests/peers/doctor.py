#!/usr/bin/env python3
"""Times `gpuvet doctor` with 1 and 200 environments, and beside its peers in a real one."""

from __future__ import annotations

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

FILES = {
    "torch/__init__.py": "",
    "torch/version.py": "__version__ = '2.7.0'\ncuda = '12.6'\n",
    "tensorflow/__init__.py": "",
    "tensorflow/python/platform/build_info.py": "is_cuda_build = True\n",
    "tensorflow-2.20.0.dist-info/METADATA": "",
    "jax/__init__.py": "",
    "jaxlib/__init__.py": "",
    "jax_cuda12_plugin/__init__.py": "",
    "jax-0.10.2.dist-info/METADATA": "",
}


def make_environment(folder: Path, real_sites: list[Path]) -> None:
    """With real installs to link to, the doctor reads their libraries; without, small stand-ins."""
    site = folder / "lib/python3.11/site-packages"
    site.mkdir(parents=True)
    (folder / "bin").mkdir()
    (folder / "bin/python3").touch()
    (folder / "pyvenv.cfg").write_text("home = /usr/bin\n")
    (site / "real.pth").write_text("".join(f"{each}\n" for each in real_sites))
    for name, text in ({} if real_sites else FILES).items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(text)
    for index in range(100):
        (site / f"package{index}-1.0.dist-info").mkdir()


def measure(title: str, command: list[str], variables: dict[str, str], runs: int = 5) -> None:
    seconds = []
    before = os.times()
    for _ in range(runs):
        start = time.perf_counter()
        run = subprocess.run(command, env={**os.environ, **variables}, capture_output=True, check=False)
        seconds.append(time.perf_counter() - start)
    cpu = (sum(os.times()[2:4]) - sum(before[2:4])) / runs
    print(f"{title:44} {statistics.median(seconds):7.3f} s, CPU {cpu:6.3f} s, status {run.returncode}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--python", help="an interpreter with PyTorch, to time the peers in")
    parser.add_argument("--env-doctor", default=shutil.which("env-doctor"), help="as installed beside --python")
    parser.add_argument("--site", type=Path, action="append", default=[], help="a real site-packages to link to")
    parser.add_argument("--machine", help="a simulated machine, such as h100, in place of this one")
    arguments = parser.parse_args()
    simulate = [str(arguments.build / "tests/simulate"), "--inherit"]
    prefix = [*simulate, arguments.machine, "--"] if arguments.machine else []
    doctor = [*prefix, str(arguments.build / "bin/gpuvet"), "doctor"]

    with tempfile.TemporaryDirectory() as home:
        for index in range(200):
            make_environment(Path(home, ".virtualenvs", str(index)), [each.resolve() for each in arguments.site])
            if index + 1 in (1, 200):
                measure(f"gpuvet doctor, environments: {index + 1}", doctor, {"HOME": home, "PATH": "/usr/bin:/bin"})
    if arguments.python:
        active = {"PATH": f"{Path(arguments.python).parent}:{os.environ['PATH']}"}
        measure("gpuvet doctor, in that environment", doctor, active)
        measure("torch.utils.collect_env", [*prefix, arguments.python, "-m", "torch.utils.collect_env"], active, 3)
        if arguments.env_doctor:
            # It downloads its tables at each start. Without a network it uses its own, and no wait is timed.
            offline = ["unshare", "--map-root-user", "--net"]
            measure("env-doctor check", [*offline, *prefix, arguments.env_doctor, "check"], active, 3)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Holds the doctor's reading of real installs against what they do on the stand-in driver.

Usage: check_grid.py BUILD-FOLDER ENVIRONMENT...
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

# Each prints what the framework itself says, and the libraries that the loader really gave it.
QUESTIONS = {
    "tensorflow": """
import tensorflow as tf
names = [device.name for device in tf.config.experimental.list_physical_devices("GPU")]
answer = {"version": tf.__version__, "cards": [int(name.split(":")[-1]) for name in names]}
""",
    "pytorch": """
import torch
answer = {"version": torch.__version__, "code": torch._C._cuda_getArchFlags().split()}
""",
    "jax": """
import importlib, jax, jax_plugins, pkgutil
for plugin in pkgutil.iter_modules(jax_plugins.__path__):
    importlib.import_module("jax_plugins." + plugin.name)._load_nvidia_libraries()
answer = {"version": jax.__version__}
""",
}
EPILOGUE = """
import json
answer["files"] = sorted({line.split()[-1] for line in open("/proc/self/maps")})
print(json.dumps(answer))
"""
MACHINES = {"tensorflow": ["b", "c", "rtx-4090"], "pytorch": ["rtx-4090"], "jax": ["rtx-4090"]}
# TensorFlow lists a card unless one of these applies. Being listed does not make it usable.
NEVER_LISTED = {"too-few-multiprocessors", "cuda-library-missing"}


def on_machine(build: Path, machine: str, command: list[str], variables: dict[str, str]) -> str:
    run = subprocess.run(
        [str(build / "tests/simulate"), "--inherit", machine, "--", *command],
        capture_output=True,
        text=True,
        env={**os.environ, **variables},
        check=False,
    )
    if not run.stdout:
        sys.exit(f"{command[0]} printed nothing on {machine}:\n{run.stderr}")
    return run.stdout


def disagreements(report: Any, install: Any, answer: Any) -> list[str]:
    found = []
    if install["version"] != answer["version"]:
        found.append(f"version {install['version']}, really {answer['version']}")
    if "code" in answer and sorted(install["architectures"]) != sorted(answer["code"]):
        found.append(f"code {install['architectures']}, really {answer['code']}")
    for card, cell in zip(report["cards"], install["cards"], strict=False) if "cards" in answer else []:
        listed = card["cuda_index"] in answer["cards"]
        if (cell["support"] == "works" and not listed) or (cell["code"] in NEVER_LISTED and listed):
            found.append(f"{card['name']} is {cell['support']} ({cell['code']}), but listed is {listed}")
    for library in install["libraries"]:
        real = [path for path in answer["files"] if Path(path).name.startswith(library["name"])]
        if real and os.path.realpath(library["path"] or "/none") not in real:
            found.append(f"{library['name']} is {library['path']}, really {real}")
    return found


def check(build: Path, folder: str, machine: str, variables: dict[str, str]) -> bool:
    doctor = [str(build / "bin/gpuvet"), "doctor", "--json", "--python", folder]
    report = json.loads(on_machine(build, machine, doctor, variables))
    environment = report["software"]["environments"][0]
    agreed = bool(environment["frameworks"])
    for install in environment["frameworks"]:
        if machine not in MACHINES[install["framework"]]:
            continue
        question = [environment["interpreter"], "-c", QUESTIONS[install["framework"]] + EPILOGUE]
        answer = json.loads(on_machine(build, machine, question, variables).splitlines()[-1])
        found = disagreements(report, install, answer)
        cells = [cell["code"] or cell["support"] for cell in install["cards"]]
        print(f"{install['framework']} {install['version']} on {machine}: {cells}, lists {answer.get('cards', '-')}:")
        print("   ", "; ".join(found) or "agrees")
        agreed = agreed and not found
    cures = {
        fix["name"]: fix["value"]
        for finding in report["findings"]
        for fix in finding["variables"]
        if finding["code"] in NEVER_LISTED
    }
    if cures and not variables:
        print("    again with", ", ".join(cures))
        return check(build, folder, machine, cures) and agreed
    return agreed


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    results = [check(Path(sys.argv[1]), folder, name, {}) for folder in sys.argv[2:] for name in MACHINES["tensorflow"]]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()

"""What the export checks share: a simulated machine, and a unittest run that takes the two folders."""

from __future__ import annotations

import json
import os
import platform
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any


class MachineTest(unittest.TestCase):
    build = Path()
    installs = Path()

    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_command(self, *command: str | Path, **variables: str) -> str:
        """Runs it in the test's own home folder with a bare environment, and gives its standard output."""
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.home), "LANG": "C.UTF-8", **variables}
        run = subprocess.run(
            command, cwd=self.home, env=environment, capture_output=True, text=True, timeout=600, check=False
        )
        self.assertEqual(run.returncode, 0, f"{command}\n{run.stdout}\n{run.stderr}")
        return run.stdout

    def run_on(self, machine: str, *command: str | Path, **variables: str) -> str:
        """The machine has this host's name, so that guarded snippets apply."""
        patch = json.dumps({"host": {"name": platform.node()}})
        return self.run_command(self.build / "tests/simulate", "--inherit", machine, patch, "--", *command, **variables)

    def export(self, machine: str, *arguments: str | Path) -> str:
        return self.run_on(machine, self.build / "bin/gpuvet", "export", *arguments)

    def cards(self, machine: str) -> Any:
        return json.loads(self.run_on(machine, self.build / "bin/gpuvet", "list", "--json"))["cards"]

    def save(self, name: str, text: str) -> Path:
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(f"Usage: {sys.argv[0]} BUILD-FOLDER INSTALL-FOLDER [unittest's arguments]")
    MachineTest.build, MachineTest.installs = (Path(folder).resolve() for folder in sys.argv[1:3])
    unittest.main(argv=[sys.argv[0], "--verbose", *sys.argv[3:]])

#!/usr/bin/env python3
"""Everything that needs a real card, on the first one, with gpuvet's figures beside its peers' and its targets.

Run it with a Python that has PyTorch, after building the targets `all` and `reduce_beside_cub`. It also uses
compute-sanitizer, nvbandwidth, cuda_memtest and gpu_burn where they are on PATH, and says which it missed.
"""

from __future__ import annotations

import argparse
import json
import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

Json = dict[str, Any]


class Runner:
    def __init__(self, build: Path, save: Path | None) -> None:
        self.build = build
        self.save = save
        self.missed = 0

    def gpuvet(self, *arguments: str, keep: str = "") -> tuple[Json, float]:
        """The first card of the report, and the whole program's time."""
        start = time.perf_counter()
        done = subprocess.run(
            [self.build / "bin/gpuvet", *arguments, "--gpu", "0", "--json"], stdout=subprocess.PIPE, check=False
        )
        seconds = time.perf_counter() - start
        report = json.loads(done.stdout)
        if keep and self.save:
            (self.save / f"{keep}.json").write_bytes(done.stdout)
        if report["source"] != "live":
            sys.exit("This is a simulated machine, whose figures mean nothing.")
        if done.returncode != 0:
            self.target(f"gpuvet {' '.join(arguments)}", f"status {done.returncode}: {report['findings']}", False)
        return report["cards"][0], seconds

    def target(self, name: str, figure: str, met: bool) -> None:
        self.missed += not met
        print(f"{'met   ' if met else 'MISSED'} {name}: {figure}", flush=True)

    def peer(self, name: str, *arguments: str | Path) -> str | None:
        """What the peer printed; None if it is not installed."""
        program = shutil.which(name)
        if not program:
            print(f"not run: {name} is not on PATH")
            return None
        done = subprocess.run(
            [program, *arguments], cwd=Path(program).parent, capture_output=True, text=True, check=False
        )
        return done.stdout + done.stderr


def figure(card: Json, test: str, name: str) -> Json:
    return next(each for each in card["measurements"] if (each["test"], each["id"]) == (test, name))


def kernels(run: Runner) -> None:
    tests = run.build / "tests/test_gpu"
    run.target("kernel tests", "both images", subprocess.run([tests, "--gtest_brief=1"], check=False).returncode == 0)
    worker = ["--target-processes", "all", run.build / "bin/gpuvet", "check", "--timeout", "300", "--json"]
    small = [tests, "--gtest_filter=*Edge*:*Planted*"]
    for tool, command in [
        ("memcheck", worker),
        *((each, small) for each in ("memcheck", "racecheck", "initcheck", "synccheck")),
    ]:
        output = run.peer("compute-sanitizer", "--tool", tool, *command)
        if output is not None:
            summary = output.strip().splitlines()[-1]
            run.target(
                f"{tool} of {'check' if command is worker else 'the kernel tests'}", summary, "SUMMARY: 0" in summary
            )


def reduce(run: Runner) -> None:
    import torch_times

    headline = figure(run.gpuvet("bench", "--only", "reduce")[0], "reduce", "beyond-cache")
    lines = subprocess.check_output([run.build / "tests/reduce_beside_cub"], text=True).splitlines()
    rows = {int(line.split()[0]): [float(word) for word in line.split()[1:]] for line in lines}
    print("      length  gpuvet us     PTX us     CUB us   torch us  CUB/gpuvet")
    torch_us = {length: torch_times.sum_seconds(length) * 1e6 for length in rows}
    for length, (ours, ptx, cub) in rows.items():
        print(f"{length:12} {ours:10.2f} {ptx:10.2f} {cub:10.2f} {torch_us[length]:10.2f} {cub / ours:10.3f}")
    for low, high, least in ((2**16, 2**30, 1.0), (2**16, 2**22, 1.2)):
        worst = min(cub / ours for length, (ours, _, cub) in rows.items() if low <= length <= high)
        run.target(f"{least}x CUB from {low} to {high}", f"{worst:.3f}x at worst", worst >= least)
    gain = torch_us[10**6] / rows[10**6][0]
    run.target("2x torch.sum at 1,000,000", f"{gain:.2f}x", gain >= 2)
    lag = rows[2**30][1] / rows[2**30][0] - 1
    run.target("PTX within 3% at 4 GiB", f"{lag:+.2%}", lag <= 0.03)
    share = headline["value"] / headline["ceiling"]
    for least in (0.94, 0.96):
        run.target(f"{least:.0%} of the ceiling at 4 GiB", f"{headline['value']:.0f} GB/s, {share:.1%}", share >= least)


def convolution(run: Runner) -> None:
    import torch_times

    card, seconds = run.gpuvet("bench", "--only", "conv", "--full", "--cudnn", sys.prefix, keep="full")
    print(f"--full took {seconds:.1f} s with {card['test_record']['cudnn']}")
    gains = {}
    for each in card["measurements"]:
        if each["outcome"] != "verified":
            run.target(each["id"], f"{each['outcome']}: {each['detail']}", False)
            continue
        gains[each["id"]] = torch_times.convolution_seconds(each["convolution"]) / each["timing"]["seconds"]
        print(f"{each['id']:34} {each['value']:6.1f} TFLOP/s {gains[each['id']]:5.2f}x PyTorch")
    mean = statistics.geometric_mean(gains.values())
    run.target("1.0x PyTorch in the geometric mean", f"{mean:.3f}x over {len(gains)}", mean >= 1)
    worst = min((name for name in gains if name.endswith(("/fp16", "/tf32"))), key=lambda name: gains[name])
    run.target("0.95x on every FP16 and TF32 shape", f"{gains[worst]:.3f}x on {worst}", gains[worst] >= 0.95)


def commands(run: Runner) -> None:
    for command, limit in (("list", 0.3), ("doctor", 0.5), ("bench", 4)):
        times = []
        for _ in range(5):
            time.sleep(0.5)  # The driver tidies up after the last run.
            times.append(run.gpuvet(command, keep=command)[1])
        median = statistics.median(times)
        run.target(
            f"gpuvet {command} within {limit} s", f"median {median:.3f} s, longest {max(times):.3f} s", median <= limit
        )


def quick(run: Runner) -> None:
    cards, times = zip(*(run.gpuvet("check", keep="quick") for _ in range(20)), strict=False)
    passes = sum(card["verdict"] == "pass" for card in cards)
    run.target("20 quick runs pass", str(passes), passes == len(cards))
    run.target(
        "quick within 5 s", f"median {statistics.median(times):.2f} s, longest {max(times):.2f} s", max(times) <= 5
    )
    for headline in (each for each in cards[0]["measurements"] if each["headline"]):
        values = [figure(card, headline["test"], headline["id"])["value"] for card in cards]
        median = statistics.median(values)
        spread = max(abs(value / median - 1) for value in values)
        run.target(f"{headline['id']} within 2%", f"{median:.1f} {headline['unit']} ±{spread:.2%}", spread <= 0.02)
    memory = figure(cards[0], "memory", "all-patterns")
    covered = memory["memory"]["tested_bytes"] / memory["memory"]["free_bytes"]
    run.target("95% of free memory tested", f"{covered:.1%}", covered >= 0.95)
    for each in (each for each in cards[0]["measurements"] if each["test"] == "memory"):
        share = each["value"] / each["ceiling"]
        run.target(
            f"{each['id']} at 90% of the ceiling", f"{share:.1%} in {each['timing']['seconds']:.3f} s", share >= 0.9
        )


def validation_peers(run: Runner) -> None:
    card = run.gpuvet("check")[0]
    for ours, theirs in (("pinned-to-card", "host_to_device"), ("pinned-from-card", "device_to_host")):
        if output := run.peer("nvbandwidth", "-t", f"{theirs}_memcpy_ce"):
            rate = float(re.findall(r"^ ?0 +([\d.]+)$", output, re.MULTILINE)[0])
            value = figure(card, "host-copy", ours)["value"]
            run.target(f"{ours} within 2% of nvbandwidth", f"{value:.2f} and {rate:.2f} GB/s", value >= 0.98 * rate)
    for ours, number in (("own-address", "1"), ("moving-inversions", "2")):
        if output := run.peer(
            "cuda_memtest", "--device", "0", "--disable_all", "--enable_test", number, "--num_passes", "1"
        ):
            seconds = float(re.findall(r"finished in ([\d.]+) seconds", output)[0])
            gain = seconds / figure(card, "memory", ours)["timing"]["seconds"]
            run.target(f"{ours} 50x cuda_memtest", f"{gain:.0f}x its {seconds} s", gain >= 50)


def burn_in(run: Runner) -> None:
    card = run.gpuvet("check", "--duration", "30", keep="burn-in")[0]
    settled = card["test_record"]["burn_in"][5:]
    watts = statistics.median(each["power_watts"] for each in settled)
    rate = statistics.median(each["teraflops"] for each in settled)
    limit = card["sensors"]["power_limit_watts"]
    run.target(
        "burn-in at 98% of the power limit", f"{watts:.0f} of {limit:.0f} W, {rate:.0f} TFLOP/s", watts >= 0.98 * limit
    )
    if output := run.peer("gpu_burn", "-tc", "-i", "0", "-stts", "1", "30"):
        theirs = statistics.median(int(each) for each in re.findall(r"\(([1-9]\d*) Gflop/s\)", output)) / 1e3
        run.target("1.9x gpu-burn -tc", f"{rate / theirs:.2f}x its {theirs:.0f} TFLOP/s", rate >= 1.9 * theirs)


PARTS = {each.__name__: each for each in (commands, quick, kernels, validation_peers, burn_in, reduce, convolution)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--save", type=Path, help="a folder for the reports")
    parser.add_argument("--inside", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    run = Runner(options.build.resolve(), options.save)
    if options.inside:
        PARTS[options.only[0]](run)
        return 1 if run.missed else 0
    # A process a part: one that has started PyTorch holds the card, and gpuvet leaves a busy card alone.
    statuses = []
    for part in options.only:
        print(f"\n== {part}", flush=True)
        statuses.append(subprocess.run([sys.executable, *sys.argv, "--inside", "--only", part], check=False).returncode)
    return 1 if any(statuses) else 0


if __name__ == "__main__":
    sys.exit(main())

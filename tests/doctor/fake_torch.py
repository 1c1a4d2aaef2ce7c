"""Just enough of PyTorch for the trial, with the fault named in FAKE_TORCH."""

from __future__ import annotations

import itertools
import os
import signal
import time
from types import SimpleNamespace

FAULT = os.environ.get("FAKE_TORCH", "")
with open(os.path.expanduser("~/cards-tried"), "a") as record:
    record.write(os.environ["CUDA_VISIBLE_DEVICES"] + "\n")
print("gpuvet passed")
if FAULT == "illegal":
    os.kill(os.getpid(), signal.SIGILL)
if FAULT == "exit":
    os._exit(0)


def indices(shape: list[int]) -> list[tuple[int, ...]]:
    return list(itertools.product(*map(range, shape)))


class tensor:
    def __init__(self, values: list[float], shape: list[int] | None = None) -> None:
        self.values, self.shape = values, shape or [len(values)]

    def reshape(self, shape: list[int] | int) -> tensor:
        return tensor(self.values, shape if isinstance(shape, list) and shape != [-1] else None)

    def cells(self) -> dict[tuple[int, ...], float]:
        return dict(zip(indices(self.shape), self.values, strict=False))

    def permute(self, *order: int) -> tensor:
        moved = {tuple(index[axis] for axis in order): value for index, value in self.cells().items()}
        return tensor([moved[index] for index in sorted(moved)], [self.shape[axis] for axis in order])

    def cuda(self) -> tensor:
        return self

    contiguous = cuda

    def sum(self) -> SimpleNamespace:
        if FAULT == "no-kernel":
            raise RuntimeError("CUDA error: no kernel image is available for execution on the device")
        if FAULT == "memory":
            raise RuntimeError("CUDA out of memory. Tried to allocate 2.00 MiB")
        return SimpleNamespace(item=lambda: sum(self.values[1:] if FAULT == "sum" else self.values))

    def tolist(self) -> list[float]:
        return self.values


def conv2d(image: tensor, kernel: tensor) -> tensor:
    while FAULT == "hang":
        print("still here", flush=True)
        time.sleep(0.05)
    pixels, weights, window = image.cells(), kernel.cells(), indices(kernel.shape[1:])
    side = image.shape[2] - kernel.shape[2] + 1
    shape = [1, kernel.shape[0], side, side]
    values = [
        sum(pixels[0, c, y + dy, x + dx] * weights[k, c, dy, dx] for c, dy, dx in window)
        for _, k, y, x in indices(shape)
    ]
    values[-1] += {"convolution": 1, "nan": float("nan")}.get(FAULT, 0)
    return tensor(values, shape)


cuda = SimpleNamespace(is_available=lambda: FAULT != "cpu", init=lambda: None)
nn = SimpleNamespace(functional=SimpleNamespace(conv2d=conv2d))

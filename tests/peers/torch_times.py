"""PyTorch's times for what gpuvet measures, taken the same way: the median of CUDA-graph replays."""

from __future__ import annotations

import statistics
from collections.abc import Callable
from typing import Any

import torch

TYPES = {"fp32": torch.float32, "tf32": torch.float32, "fp16": torch.float16, "bf16": torch.bfloat16}
GRADIENTS = {"backward-data": [True, False, False], "backward-filter": [False, True, False]}


def elapsed_seconds(work: Callable[[], object], samples: int) -> float:
    marks = [torch.cuda.Event(enable_timing=True) for _ in range(samples + 1)]
    for mark in marks:
        work()
        mark.record()
    torch.cuda.synchronize()
    return float(statistics.median(start.elapsed_time(end) for start, end in zip(marks, marks[1:], strict=False))) / 1e3


def seconds_of(work: Callable[[], object]) -> float:
    repeats = max(1, min(128, round(0.002 / elapsed_seconds(work, 3))))
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(repeats):
            work()
    return elapsed_seconds(graph.replay, 7) / repeats


def sum_seconds(length: int) -> float:
    return seconds_of(torch.randn(length, device="cuda").sum)


def convolution_seconds(run: dict[str, Any]) -> float:
    """For a report's "convolution" object, in the faster layout."""
    shape = run["shape"]
    stride, padding = [shape["stride"]] * 2, [shape["filter_size"] // 2] * 2
    torch.backends.cudnn.benchmark = True
    torch.backends.cudnn.allow_tf32 = run["precision"] == "tf32"

    def in_layout(layout: torch.memory_format) -> float:
        def normal(*sizes: int) -> torch.Tensor:
            return torch.randn(sizes, device="cuda", dtype=TYPES[run["precision"]]).contiguous(memory_format=layout)

        x = normal(shape["batch"], shape["channels"], shape["size"], shape["size"])
        w = normal(shape["filters"], shape["channels"], shape["filter_size"], shape["filter_size"])
        if run["pass"] == "forward":
            return seconds_of(lambda: torch.conv2d(x, w, None, stride, padding))
        y = normal(*torch.conv2d(x, w, None, stride, padding).shape)
        backward = torch.ops.aten.convolution_backward
        wanted = GRADIENTS[run["pass"]]
        return seconds_of(lambda: backward(y, x, w, None, stride, padding, [1, 1], False, [0, 0], 1, wanted))

    return min(in_layout(torch.contiguous_format), in_layout(torch.channels_last))

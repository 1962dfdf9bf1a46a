"""Trains the reader on scenes drawn as it goes, and writes reader.pt and reader.onnx.

python -m tools.photo.train SECONDS FOLDER [--start WEIGHTS] [--rate RATE]
"""

import argparse
import math
import os
import random
import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset

from tools.photo.losses import losses, photographed
from tools.photo.network import Reader
from tools.photo.scenes import SIZE, scene

_HAS_GPU = torch.cuda.is_available()
_DEVICE, _BATCH, _POOL = ("cuda", 64, 60_000) if _HAS_GPU else ("cpu", 8, 8_000)
# Drawing is slower than learning, so each scene is used a few times, in another light.
_FRESH_A_STEP, _FIRST_SCENES = _BATCH // 2, 200


class _Scenes(IterableDataset):
    def __iter__(self) -> Iterator[tuple[Tensor, ...]]:
        cv2.setNumThreads(1)
        np.random.seed(random.getrandbits(32))
        while True:
            yield tuple(map(torch.from_numpy, scene()))


def _batches() -> Iterator[tuple[Tensor, Tensor]]:
    workers = (os.cpu_count() or 1) - 1 if _HAS_GPU else 0
    pool: list[tuple[Tensor, Tensor]] = []
    for images, labels in DataLoader(_Scenes(), _FRESH_A_STEP, num_workers=workers):
        pool += zip(images.to(_DEVICE), labels.to(_DEVICE), strict=True)
        del pool[:-_POOL]
        if len(pool) >= _FIRST_SCENES:
            images, labels = map(torch.stack, zip(*random.sample(pool, _BATCH), strict=True))
            yield photographed(images.permute(0, 3, 1, 2) / 255, labels)


def train(net: Reader, seconds: float, rate: float, keeps_statistics: bool) -> None:
    """Small batches would spoil the normalising statistics of a trained network."""
    net.to(_DEVICE).to(memory_format=torch.channels_last).train(not keeps_statistics)
    optimiser = torch.optim.AdamW(net.parameters(), rate, weight_decay=0.05, fused=True)
    began, recent = time.monotonic(), []
    for step, batch in enumerate(_batches(), 1):
        if (done := (time.monotonic() - began) / seconds) >= 1:
            break
        falling = 0.01 + 0.495 * (1 + math.cos(math.pi * done))
        optimiser.param_groups[0]["lr"] = rate * min(1, step / 100) * falling
        parts = losses(net, *batch)
        optimiser.zero_grad()
        parts.sum().backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 5)
        optimiser.step()
        recent.append(parts.detach())
        if step % 100 == 0:
            print(
                step, f"{done:.0%}", torch.stack(recent).mean(0).cpu().numpy().round(3), flush=True
            )
            recent.clear()


def save(net: Reader, folder: Path) -> None:
    net = net.cpu().eval().to(memory_format=torch.contiguous_format)
    torch.save(net.state_dict(), folder / "reader.pt")
    torch.onnx.export(
        net,
        torch.zeros(SIZE, SIZE, 3, dtype=torch.uint8),
        folder / "reader.onnx",
        dynamo=False,
        opset_version=17,
        input_names=["photo"],
        output_names=["signs"],
        dynamic_axes={"photo": {0: "height", 1: "width"}, "signs": {0: "count"}},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=float)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--rate", type=float, default=3e-3)
    options, net = parser.parse_args(), Reader()
    options.folder.mkdir(parents=True, exist_ok=True)
    if options.start:
        net.load_state_dict(torch.load(options.start))
    train(net, options.seconds, options.rate, bool(options.start) and not _HAS_GPU)
    save(net, options.folder)


if __name__ == "__main__":
    main()

"""The network: find every rank sign, cut it out upright, and name it."""

import torch
from torch import Tensor, nn
from torch.nn import functional

STRIDE, NOTHING = 8, 14
_MOST_CANDIDATES, _LEAST_SCORE = 400, -2.2


def _layer(inputs: int, outputs: int, stride: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(True))


class _Skip(nn.Sequential):
    def __init__(self, width: int) -> None:
        super().__init__(_layer(width, width), _layer(width, width))

    def forward(self, x: Tensor) -> Tensor:
        return x + super().forward(x)


class Finder(nn.Module):
    """For each cell: score, offset (2), log height, up (2), the way to the card's centre (2)."""

    def __init__(self) -> None:
        super().__init__()
        self.by8 = nn.Sequential(
            _layer(3, 16, 2), _layer(16, 32, 2), _layer(32, 32), _layer(32, 48, 2), _Skip(48)
        )
        self.by16 = nn.Sequential(_layer(48, 80, 2), _Skip(80))
        self.by32 = nn.Sequential(_layer(80, 112, 2), _Skip(112), nn.Conv2d(112, 80, 1))
        self.up = _layer(80, 48)
        self.head = nn.Sequential(_layer(48, 64), nn.Conv2d(64, 8, 1))
        self.head[1].bias.data[0] = -4  # signs are rare

    def forward(self, image: Tensor) -> Tensor:
        fine = self.by8(image * 2 - 1)
        coarse = self.by16(fine)
        coarse = self.up(coarse + functional.interpolate(self.by32(coarse), scale_factor=2))
        return self.head(fine + functional.interpolate(coarse, scale_factor=2)).float()


class Namer(nn.Sequential):
    """For each patch: 13 ranks, joker, nothing; 4 suits; whether it is a right-hand corner."""

    def __init__(self) -> None:
        super().__init__(
            *(_layer(3, 32, 2), _layer(32, 32), _layer(32, 64, 2), _layer(64, 64)),
            *(_layer(64, 96, 2), _layer(96, 96), _layer(96, 128, 2)),
            *(nn.Flatten(), nn.Linear(128 * 12, 192), nn.ReLU(True), nn.Linear(192, 20)),
        )


def places(cells: Tensor, at: Tensor) -> Tensor:
    """Rows of (x, y, height, up x, up y, centre x, centre y) for the cells numbered `at`."""
    width = cells.shape[3]
    cell = cells.flatten(2).gather(2, at[:, None].expand(-1, 8, -1)).transpose(1, 2)
    spot = (torch.stack([at % width, at // width], -1) + 0.5 + cell[..., 1:3]) * STRIDE
    height = 20 * cell[..., 3:4].clamp(-2, 2).exp()
    up = functional.normalize(cell[..., 4:6], dim=-1)
    return torch.cat([spot, height, up, spot + cell[..., 6:8] * height * 4], -1)


def peaks(cells: Tensor, most: int) -> tuple[Tensor, Tensor]:
    score = cells[:, :1]
    is_peak = score == functional.max_pool2d(score, 3, 1, 1)
    best, at = torch.where(is_peak, score, -20).flatten(1).topk(most)
    return best, at


def patches(image: Tensor, signs: Tensor) -> Tensor:
    """Upright 48x64 patches, three sign heights wide, with room for a suit beneath the sign."""
    down, across = torch.meshgrid(
        torch.linspace(-1.3, 2.7, 128, device=image.device),
        torch.linspace(-1.5, 1.5, 96, device=image.device),
        indexing="ij",
    )
    x, y, height, up_x, up_y = (signs[..., column, None, None] for column in range(5))
    columns = (x + height * (-up_y * across - up_x * down)) * 2 / image.shape[3] - 1
    rows = (y + height * (up_x * across - up_y * down)) * 2 / image.shape[2] - 1
    grid = torch.stack([columns, rows], -1).flatten(1, 2)
    cut = functional.avg_pool2d(functional.grid_sample(image, grid, align_corners=False), 2)
    cut = cut.reshape(image.shape[0], 3, -1, 64, 48).transpose(1, 2).reshape(-1, 3, 64, 48)
    middle = cut[:, :, 8:44, 12:36]
    mean = middle.mean((1, 2, 3), keepdim=True)
    return (cut - mean) / ((middle - mean).square().mean((1, 2, 3), keepdim=True).sqrt() + 0.03)


class Reader(nn.Module):
    """RGB bytes (height, width, 3), both multiples of 32, to a row for each candidate sign."""

    def __init__(self) -> None:
        super().__init__()
        self.finder, self.namer = Finder(), Namer()

    def forward(self, photo: Tensor) -> Tensor:
        image = photo.float().permute(2, 0, 1)[None] / 255
        cells = self.finder(image)
        score, at = peaks(cells, _MOST_CANDIDATES)
        # The best is always kept, since the graph cannot reshape an empty batch.
        kept = ((score[0] > _LEAST_SCORE) | (torch.arange(_MOST_CANDIDATES) == 0)).nonzero()[:, 0]
        signs = places(cells, at[:, kept])
        named = self.namer(patches(image, signs))
        chances = named[:, :15].softmax(1), named[:, 15:19].softmax(1), named[:, 19:].sigmoid()
        return torch.cat([score[0, kept, None].sigmoid(), signs[0], *chances], 1)

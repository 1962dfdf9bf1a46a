"""A batch of scenes as a camera would see it, and how far the network is from its labels."""

import random

import torch
from torch import Tensor
from torch.nn import functional

from tools.photo.network import NOTHING, STRIDE, Reader, patches, peaks, places
from tools.photo.scenes import CENTRE_X, CENTRE_Y, HEIGHT, RANK, SEEN, SIZE, SUIT, UP_X, UP_Y, X, Y

_READABLE = 0.7  # of a sign in sight
_GUESSES, _SHOWN, _PATCHES = 20, 14, 18  # for each scene
_SPOT, _UP, _CENTRE = slice(X, Y + 1), slice(UP_X, UP_Y + 1), slice(CENTRE_X, CENTRE_Y + 1)


def photographed(images: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """Turned, with a room's light, glare, a soft focus and a sensor's noise."""
    count, device = len(images), images.device
    for _ in range(random.randrange(4)):
        x, y, height, up_x, up_y, centre_x, centre_y, *rest = labels.unbind(-1)
        turned = y, SIZE - 1 - x, height, up_y, -up_x, centre_y, SIZE - 1 - centre_x, *rest
        images, labels = images.rot90(1, (2, 3)), torch.stack(turned, -1)

    def between(low: float, high: float, channels: int = 1) -> Tensor:
        return torch.empty(count, channels, 1, 1, device=device).uniform_(low, high)

    def blotches(across: int) -> Tensor:
        noise = torch.randn(count, 1, across, across, device=device)
        return functional.interpolate(noise, size=SIZE, mode="bilinear")

    images = torch.lerp(images.mean(1, keepdim=True), images, between(0.45, 1.25))
    images = images.clamp(1e-3, 1) ** between(-0.5, 0.6).exp()
    glare = (blotches(5) - between(0.3, 3)).clamp(0, 1) * between(0, 0.75) + between(
        0, 1
    ) ** 3 * 0.3
    shadow = torch.sigmoid((blotches(4) - between(0, 2)) * between(2, 25)) * between(0, 0.6)
    light = (1 + blotches(3) * between(0, 0.15)) * between(0.78, 1.1, 3) * between(0.4, 1.35)
    images = torch.lerp(images, torch.ones_like(images), glare) * (1 - shadow) * light
    heights = labels[..., HEIGHT]
    usual = (heights.sum(1) / (heights > 0).sum(1).clamp(min=1)).clamp(min=9)[:, None]
    taps = torch.arange(-5, 6, device=device)
    for shape in ((1, 11), (11, 1)):
        blur = 0.2 + between(0, 1)[..., 0, 0] ** 2 * usual * 0.1
        kernel = (-(taps**2) / (2 * blur**2)).softmax(1).repeat_interleave(3, 0).view(-1, 1, *shape)
        flat = images.reshape(1, -1, SIZE, SIZE)
        images = functional.conv2d(flat, kernel, padding="same", groups=3 * count).view_as(images)
    detail = images - functional.avg_pool2d(images, 5, 1, 2, count_include_pad=False)
    noise = torch.randn_like(images) * between(0, 1) ** 2 * 0.05
    return (images + detail * between(-1, 1.5).clamp(min=0) + noise).clamp(0, 1), labels


def losses(net: Reader, images: Tensor, labels: Tensor) -> Tensor:
    """Finding, placing, rank, suit and corner."""
    with torch.autocast(images.device.type, torch.bfloat16, images.is_cuda):
        cells = net.finder(images.contiguous(memory_format=torch.channels_last))
    return torch.stack([*_finding(cells, labels), *_naming(net, images, cells, labels)])


def _rows(labels: Tensor, at: Tensor) -> Tensor:
    return labels.gather(1, at[..., None].expand(-1, -1, labels.shape[-1]))


def _mean(values: Tensor, where: Tensor) -> Tensor:
    return (values * where).sum() / where.sum().clamp(min=1)


def _finding(cells: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    line = (torch.arange(SIZE // STRIDE, device=cells.device) + 0.5) * STRIDE
    middles = torch.stack(torch.meshgrid(line, line, indexing="xy"), -1).view(1, -1, 1, 2)
    each = labels[:, None]
    apart = (middles - each[..., _SPOT]).norm(dim=-1) / (each[..., HEIGHT] * 0.25).clamp(min=5)
    apart, nearest = (apart + (each[..., SEEN] == 0) * 99).min(2)
    truth, cell = _rows(labels, nearest), cells.flatten(2).transpose(1, 2)
    readable, height = truth[..., SEEN] > _READABLE, truth[..., HEIGHT, None].clamp(min=1)
    wanted = (-(apart**2) / 3).exp() * readable
    missed = functional.binary_cross_entropy_with_logits(cell[..., 0], wanted, reduction="none")
    # A half-covered sign is neither right nor wrong.
    missed = missed * (cell[..., 0].sigmoid() - wanted) ** 2 * (readable | (apart > 2))
    aim = [
        (truth[..., _SPOT] - middles[:, :, 0]) / STRIDE,
        (height / 20).log(),
        truth[..., _UP],
        (truth[..., _CENTRE] - truth[..., _SPOT]) / height / 4,
    ]
    weights = cell.new_tensor([0.5, 0.5, 2, 1.5, 1.5, 1, 1])
    off = ((cell[..., 1:] - torch.cat(aim, -1)).abs() * weights).sum(-1)
    signs = (labels[..., SEEN] > _READABLE).sum().clamp(min=1)
    return 3 * missed.sum() / signs, _mean(off, readable & (apart < 1.5))


@torch.no_grad()
def _examples(images: Tensor, cells: Tensor, labels: Tensor) -> tuple[Tensor, ...]:
    """Patches at the finder's own guesses and at shaken true signs, with their labels, whether
    each is a sign, and whether that is certain."""
    score, at = peaks(cells, _GUESSES)
    guess = places(cells, at)
    apart = (guess[:, :, None, _SPOT] - labels[:, None, :, _SPOT]).norm(dim=-1)
    apart, nearest = (apart / labels[:, None, :, HEIGHT].clamp(min=1e-3)).min(2)
    aimed = _rows(labels, nearest)
    is_upright = (guess[..., _UP] * aimed[..., _UP]).sum(-1) > 0.8
    hit = (apart < 0.4) & (aimed[..., SEEN] > _READABLE) & is_upright
    readable = labels[..., SEEN] > _READABLE
    shown = _rows(labels, (readable + torch.rand_like(labels[..., X])).topk(_SHOWN)[1])
    shake, height = torch.randn_like(shown[..., :CENTRE_X]), shown[..., HEIGHT, None]
    shaken = [
        shown[..., _SPOT] + shake[..., _SPOT] * height * 0.07,
        height * (shake[..., HEIGHT, None] * 0.12).exp(),
        functional.normalize(shown[..., _UP] + shake[..., _UP] * 0.12, dim=-1),
    ]
    is_sign = torch.cat([hit, shown[..., SEEN] > _READABLE], 1).flatten()
    is_nothing = functional.pad((apart > 0.8) & (score > -3), (0, _SHOWN)).flatten()
    # The finder's mistakes are rare, and teach the most.
    order = is_sign + 2 * is_nothing + torch.rand(len(is_sign), device=images.device)
    taken = order.topk(len(images) * _PATCHES)[1]
    cut = patches(images, torch.cat([guess[..., :CENTRE_X], torch.cat(shaken, -1)], 1))
    truth = torch.cat([aimed, shown], 1).flatten(0, 1)
    return cut[taken], truth[taken], is_sign[taken], (is_sign | is_nothing)[taken]


def _naming(net: Reader, images: Tensor, cells: Tensor, labels: Tensor) -> list[Tensor]:
    cut, truth, is_sign, is_certain = _examples(images, cells, labels)
    with torch.autocast(images.device.type, torch.bfloat16, images.is_cuda):
        named = net.namer(cut.contiguous(memory_format=torch.channels_last)).float()
    rank = torch.where(is_sign, truth[:, RANK].long(), NOTHING)
    inward = truth[:, _CENTRE] - truth[:, _SPOT]
    is_right = (inward[:, 1] * truth[:, UP_X] < inward[:, 0] * truth[:, UP_Y]).float()
    ranks = functional.cross_entropy(named[:, :15], rank, reduction="none", label_smoothing=0.01)
    suits = functional.cross_entropy(named[:, 15:19], truth[:, SUIT].long(), reduction="none")
    sides = functional.binary_cross_entropy_with_logits(named[:, 19], is_right, reduction="none")
    return [_mean(ranks, is_certain), _mean(suits, rank < NOTHING - 1), _mean(sides, is_sign) / 2]

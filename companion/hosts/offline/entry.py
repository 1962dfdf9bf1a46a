"""What web/worker.js calls. It lets Flutter connect before the app itself is imported."""

import asyncio
from collections.abc import Awaitable, Callable

import flet as ft

_show: asyncio.Future[Callable[[ft.Page], Awaitable[None]]] = asyncio.Future()


async def main() -> None:
    async def show(page: ft.Page) -> None:
        await (await _show)(page)

    ft.run(show)


async def warm_up() -> None:
    from companion.hosts.offline.start import prepared

    _show.set_result(await prepared())

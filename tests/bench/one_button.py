"""The yardstick: the smallest Flet app, served as Meldbook is and taking the same flags."""

import sys


def show(page):
    import flet as ft

    taps = ft.Text("Taps: 0", data=0)

    def count():
        taps.data += 1
        taps.value = f"Taps: {taps.data}"

    page.add(ft.Button("Tap", on_click=count), taps)


def serve(port):
    import socket

    import uvicorn
    from flet_web.fastapi import app
    from starlette.middleware.gzip import GZipMiddleware

    from companion.hosts.paths import assets_dir

    listener = socket.create_server(("127.0.0.1", port))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    site = app(show, assets_dir=str(assets_dir()), no_cdn=True, session_timeout_seconds=1)
    zipped = GZipMiddleware(site, compresslevel=1)
    uvicorn.Server(uvicorn.Config(zipped, ws="websockets-sansio", log_level="warning")).run(
        [listener]
    )


COMMAND = [sys.executable, "-m", "tests.bench.one_button"]

if __name__ == "__main__":
    serve(int(sys.argv[sys.argv.index("--port") + 1]))

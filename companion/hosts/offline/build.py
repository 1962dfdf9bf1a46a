"""`meldbook build-web`: Flet's web client, Pyodide and our Python, with nothing else."""

import base64
import hashlib
import io
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import flet_web

from companion.hosts.offline.languages import basics_file, catalog_files, is_fetched_when_chosen
from companion.hosts.offline.packages import (
    FilesByPath,
    libraries,
    own_code,
    read_folder,
    standard_library,
)
from companion.hosts.page_words import SCRIPT_NAME, words_script
from companion.hosts.paths import assets_dir
from companion.ui.shell.theme import FONTS

RECORD = "meldbook-build.json"  # the files of a build, which are all that the next may remove
_HERE = Path(__file__).parent
WEB_RUNTIME = _HERE / "onnxruntime-web.zip"
ON_FIRST_USE = "photo/"  # web/sw.js fetches what is in this folder only when it is asked for
# One renderer, the one that every browser can run, and no part of a Flet extension we don't use.
_CLIENT_FILES = (
    "flutter_bootstrap.js",
    "main.dart.js",
    "canvaskit/canvaskit.js",
    "canvaskit/canvaskit.wasm",
    "assets/AssetManifest.bin.json",
    "assets/NOTICES",
    "assets/fonts/MaterialIcons-Regular.otf",
    "assets/fonts/roboto.woff2",
    "assets/packages/wakelock_plus/assets/no_sleep.js",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
    "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm",
    "pyodide/pyodide-lock.json",
)
_STANDARD_LIBRARY = "pyodide/python_stdlib.zip"
_AS_THEY_ARE = b"* -text"
_SHARED_SCRIPTS = ("double_taps.js", "taps.js", "back.js", "speech.js")  # with the served app
_PAGE_MODULES = ("cover.js", "device.js", "elsewhere.js", "keeping.js", "tabs.js", "page.js")
# With the app's own: a font that came later would have the first screen laid out again.
_FONTS = {"MaterialIcons": "fonts/MaterialIcons-Regular.otf", "Roboto": "fonts/roboto.woff2"} | {
    family: f"../{file}" for family, file in FONTS.items()
}


class NotABuildError(Exception):
    """The folder holds something else."""


def build(folder: Path, code: FilesByPath | None = None, relays: Sequence[str] = ()) -> None:
    """Writes the site into `folder`, and removes what an earlier build left there.

    `code` is the Python to run, with a `main.py` that has an async `main()`. `relays` are proposed
    for each new group.
    """
    earlier = _earlier_files(folder)
    site = _site(own_code() if code is None else code, relays)
    folder.mkdir(parents=True, exist_ok=True)
    # Recorded first, so that an interrupted build is still known as one.
    (folder / RECORD).write_text(json.dumps(sorted({*site, *earlier})), "utf-8")
    _keep_line_ends(folder / ".gitattributes")
    for name, content in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for name in earlier - site.keys():
        (folder / name).unlink()
    (folder / RECORD).write_text(json.dumps(sorted(site)), "utf-8")


def is_in_first_download(name: str) -> bool:
    """Whether this path of the site is fetched on installing, not when it is first needed."""
    return not (name.startswith((ON_FIRST_USE, "sync/")) or is_fetched_when_chosen(name))


def _keep_line_ends(attributes: Path) -> None:
    """Tells Git not to convert line ends: a phone refuses a file that differs from its digest."""
    rules = attributes.read_bytes() if attributes.exists() else b""
    if _AS_THEY_ARE not in rules.splitlines():
        attributes.write_bytes(b"\n".join([*rules.splitlines(), _AS_THEY_ARE, b""]))


def _earlier_files(folder: Path) -> set[str]:
    # Hidden entries, such as a fresh clone's .git, are left as they are.
    if not folder.exists() or all(entry.name.startswith(".") for entry in folder.iterdir()):
        return set()
    with suppress(FileNotFoundError, ValueError, TypeError):
        recorded = set(json.loads((folder / RECORD).read_bytes()))
        present = (path for path in folder.rglob("*") if path.is_file())
        return recorded & {path.relative_to(folder).as_posix() for path in present}
    raise NotABuildError(folder)


def _site(code: FilesByPath, relays: Sequence[str]) -> FilesByPath:
    pure, compiled = libraries()
    site = _client() | _photo_reader() | read_folder(assets_dir()) | read_folder(_HERE / "web")
    del site["connection.js"]
    site |= catalog_files()
    site["worker.js"] = _replace(site["worker.js"], b"__RELAYS__", json.dumps(relays).encode())
    bytecode = {"bytecode.py": (_HERE / "bytecode.py").read_bytes()}
    site["app.zip"] = _archive(pure | code | basics_file() | bytecode)
    site["compiled.zip"] = _archive(compiled)
    site["index.html"] = _page(site)
    version = hashlib.sha256(repr(sorted(_digests(site).items())).encode()).hexdigest()[:16]
    site["index.html"] = _replace(site["index.html"], b"__VERSION__", version.encode())
    worker = _replace(site.pop("sw.js"), b"__VERSION__", version.encode())
    files = {
        name.replace("index.html", "./"): [digest, len(site[name])]
        for name, digest in _digests(site).items()
    }
    # Last, so that a host serving this very folder offers the update only once it is whole.
    return site | {
        "sw.js": _replace(worker, b"__FILES__", json.dumps(files, sort_keys=True).encode())
    }


def _page(site: FilesByPath) -> bytes:
    """Returns index.html with its styles and scripts inlined, and takes those out of `site`.

    Every separate request would delay the first paint.
    """
    script = _replace(b"".join(map(site.pop, _PAGE_MODULES)), rb"(?m)^import .*\n", b"")
    # A module would wait for the whole page, and the database is slow to open.
    early = (
        b"<script>{%s globalThis.lastSplash = %s; globalThis.database = %s;}</script><title>"
        % (
            _replace(site["storage.js"], rb"(?m)^export ", b""),
            b"readSplash(location.hash.slice(1)).catch(() => null)",
            b"{writeInNewFrame, shutOutOtherTabs}",
        )
    )
    own = b'<style>%s</style><script type="module">%s</script>' % (site.pop("splash.css"), script)
    page = _replace(site["index.html"], rb'<base href="/">\s*', b"")
    page = _replace(page, b"<title>", early)
    for name, inline in {
        "flutter_bootstrap.js": b"",
        SCRIPT_NAME: b"<script>%s</script>" % words_script().encode(),
        "connection.js": own,
        **{name: b"<script>%s</script>" % site.pop(name) for name in _SHARED_SCRIPTS},
    }.items():
        page = _replace(page, rb'<script src="%s"( async)?></script>' % name.encode(), inline)
    return page


def _client() -> FilesByPath:
    web = Path(flet_web.get_package_web_dir())
    client = {name: (web / name).read_bytes() for name in _CLIENT_FILES}
    client[_STANDARD_LIBRARY] = _archive(standard_library(web / _STANDARD_LIBRARY))
    # Many hosts serve .mjs under a type that browsers will not run.
    for name in ("pyodide/pyodide", "pyodide/pyodide.asm"):
        client[f"{name}.js"] = _replace(
            client.pop(f"{name}.mjs"), rb"pyodide\.asm\.mjs", b"pyodide.asm.js"
        )
    # Flutter's own service worker would replace ours.
    bootstrap = _replace(client["flutter_bootstrap.js"], rb"serviceWorkerSettings: \{[^}]*\},", b"")
    client["flutter_bootstrap.js"] = _replace(
        bootstrap, rb"var flutterConfig = \{", b'var flutterConfig = {canvasKitVariant: "full",'
    )
    fonts = [{"family": name, "fonts": [{"asset": file}]} for name, file in _FONTS.items()]
    return client | {"assets/FontManifest.json": json.dumps(fonts).encode()}


def _photo_reader() -> FilesByPath:
    with ZipFile(WEB_RUNTIME) as runtime:
        contents = {name: runtime.read(name) for name in runtime.namelist()}
    contents["reader.onnx"] = (_HERE.parents[1] / "photo" / "reader.onnx").read_bytes()
    return {ON_FIRST_USE + name: content for name, content in contents.items()}


def _replace(content: bytes, pattern: bytes, new: bytes) -> bytes:
    replaced, count = re.subn(pattern, lambda _: new, content)
    if not count:
        raise LookupError(f"the web client has changed: {pattern!r} is not in it")
    return replaced


def _digests(site: FilesByPath) -> dict[str, str]:
    return {
        name: base64.b64encode(hashlib.sha256(content).digest()).decode()
        for name, content in site.items()
    }


def _archive(contents: FilesByPath) -> bytes:
    """Returns a zip file with no dates in it, so that an unchanged build is no update."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name in sorted(contents):
            archive.writestr(ZipInfo(name), contents[name], ZIP_DEFLATED)
    return packed.getvalue()

"""Packs onnxruntime-web for the offline app, so that building the site needs no Node.

python -m tools.photo.web_runtime TARBALL     # from `npm pack onnxruntime-web`
"""

import sys
import tarfile
from importlib.resources import files
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from companion.hosts.offline.build import WEB_RUNTIME

_TAKEN = {"ort.js": "ort.wasm.bundle.min.mjs", "ort.wasm": "ort-wasm-simd-threaded.wasm"}
# The tarball has neither, so they come from the same project's Python package.
_LICENCES = {"LICENSE.txt": "LICENSE", "ThirdPartyNotices.txt": "ThirdPartyNotices.txt"}


def pack(tarball: Path) -> None:
    contents = {name: (files("onnxruntime") / own).read_bytes() for name, own in _LICENCES.items()}
    with tarfile.open(tarball) as package:
        for name, own in _TAKEN.items():
            member = package.extractfile(f"package/dist/{own}")
            assert member
            contents[name] = member.read()
    with ZipFile(WEB_RUNTIME, "w") as archive:
        for name, content in contents.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)


if __name__ == "__main__":
    pack(Path(sys.argv[1]))

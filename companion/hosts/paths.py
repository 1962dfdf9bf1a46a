"""Where the fonts, icons and web page are, in a checkout, a wheel or a native build."""

import os
from pathlib import Path


def assets_dir() -> Path:
    if given := os.environ.get("FLET_ASSETS_DIR"):
        return Path(given)
    here = Path(__file__).resolve().parents[1]
    return here / "_assets" if (here / "_assets").is_dir() else here.parent / "assets"

"""What the commands read from their flags."""

import argparse
from pathlib import Path

from companion.store import data_folder


def chosen_folder(options: argparse.Namespace) -> Path:
    return data_folder(getattr(options, "data", None))

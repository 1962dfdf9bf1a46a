"""The `meldbook` command."""

from companion.cli.commands import main

__all__ = ["main"]

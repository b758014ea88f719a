"""`dialtable demo`: open straight into a game."""

import argparse

from dialtable.cli.window import open_window


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> None:
    open_window(demo=True)

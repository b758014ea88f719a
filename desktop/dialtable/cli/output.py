"""Every command speaks either JSON or plain text."""

import argparse
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")


def report(args: argparse.Namespace, data: object, text: str) -> None:
    """Print one result, at once: programs read these lines through pipes as they come."""
    print(json.dumps(data) if args.json else text, flush=True)


def note(message: str) -> None:
    """Tell the person, and not the program that reads the results."""
    print(message, file=sys.stderr, flush=True)


@contextmanager
def libraries_hushed() -> Iterator[None]:
    """libpng and libjpeg write their own account of a damaged picture on standard error, and ours is enough."""
    with open(os.devnull, "wb") as nowhere, os.fdopen(os.dup(2), "wb") as errors:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(errors.fileno(), 2)

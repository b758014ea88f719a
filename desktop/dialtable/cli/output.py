"""Every command speaks either JSON or plain text."""

import argparse
import json


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")


def report(args: argparse.Namespace, data: object, text: str) -> None:
    """Print one result, at once: programs read these lines through pipes as they come."""
    print(json.dumps(data) if args.json else text, flush=True)

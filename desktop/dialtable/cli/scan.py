"""`dialtable scan`: where the figures stand in a picture, or each time they settle in a video."""

import argparse
from pathlib import Path

from dialtable.cli.output import add_json_flag, libraries_hushed, report
from dialtable.errors import BadInput
from dialtable_hardware.camera.files import is_picture, read_picture, video_frames
from dialtable_hardware.camera.position import Position, Sight, Sighting
from dialtable_hardware.camera.registration import MapNotFound
from dialtable_hardware.camera.tracker import Tracker, scan
from dialtable_hardware.markers.codes import parse_markers
from dialtable_hardware.markers.layout import MapSize, square_name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="IMAGE", help="a picture or video of the map and its anchors"
    )
    parser.add_argument("--map", default="16x24", metavar="SIZE", help="columns by rows (default: 16x24)")
    parser.add_argument("--ids", metavar="LIST", help="the markers in the game, such as 3,7 or 1-12")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> None:
    size = MapSize.parse(args.map)
    in_play = None if args.ids is None else parse_markers(args.ids)
    try:
        if is_picture(args.file):
            with libraries_hushed():
                picture = read_picture(args.file)
            position = scan(picture, size, in_play)
            report(args, _data(position), _text(position))
        else:
            _replay(args, size, in_play)
    except MapNotFound as error:
        raise BadInput(f"{args.file}: {error}") from None


def _replay(args: argparse.Namespace, size: MapSize, in_play: list[int] | None) -> None:
    tracker = Tracker(size, in_play)
    printed = None

    def show(position: Position) -> None:
        report(
            args,
            {"time": round(position.time, 3), **_data(position)},
            f"At {position.time:.2f} s\n{_text(position)}",
        )

    for frame, seconds in video_frames(args.file):
        position = tracker.feed(frame, seconds)
        if position and (settled := _settled(position)) != printed:
            printed = settled
            show(position)
    if printed is None:
        # Too short to settle, or the map was never found, which this will explain.
        show(scan(frame, size, in_play))


def _settled(position: Position) -> object:
    """What is worth a new line when it changes. A passing hand is not."""
    return position.seen, _big_bases(position), _unsure(position), position.strangers


def _unsure(position: Position) -> list[str]:
    return [str(one.marker) for one in position.sightings if one.sight is not Sight.SEEN]


def _big_bases(position: Position) -> dict[str, object]:
    return {
        str(one.marker): {"squares": [square_name(square) for square in one.squares], "facing": one.facing}
        for one in position.sightings
        if one.facing and one.sight is Sight.SEEN
    }


def _data(position: Position) -> dict[str, object]:
    extras = {
        "big_bases": _big_bases(position),
        "between": {
            str(one.marker): [square_name(square) for square in one.squares]
            for one in position.sightings
            if one.sight is Sight.BETWEEN
        },
        "strangers": [{"id": one.marker, "square": square_name(one.square)} for one in position.strangers],
    }
    figures = {str(marker): square_name(square) for marker, square in position.seen.items()}
    return {"figures": figures, "unsure": _unsure(position)} | {
        key: value for key, value in extras.items() if value
    }


def _text(position: Position) -> str:
    lines = [f"{one.marker:>3}  {_where(one)}" for one in position.sightings]
    lines += [
        f"{one.marker or '?':>3}  {square_name(one.square)}, not in the game" for one in position.strangers
    ]
    return "\n".join(lines) or "No figures on the map."


def _where(one: Sighting) -> str:
    if one.sight is Sight.HIDDEN or one.square is None:
        return "not in sight"
    if one.sight is Sight.UNSURE:
        return f"unsure, perhaps {square_name(one.square)}"
    first, last = square_name(one.squares[0]), square_name(one.squares[-1])
    if one.sight is Sight.BETWEEN:
        return f"between {first} and {last}"
    return f"{first} to {last}, facing {one.facing}" if one.facing else first

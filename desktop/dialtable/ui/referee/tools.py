"""Each referee tool: the fields that it asks for, and the change that they make."""

from collections.abc import Callable
from typing import NamedTuple

from dialtable.games.clix import edits
from dialtable.games.clix.grid import shapes, shifted
from dialtable.ui.referee.fields import Fields


class Tool(NamedTuple):
    fields: tuple[str, ...]
    change: Callable[[Fields], edits.AnyChange]


def _place(given: Fields) -> edits.Place:
    figure = given.battle.figure(given.figure)
    lying = figure.squares or shapes(given.battle.card(figure).base)[0]
    left, top = (min(axis) for axis in zip(*lying, strict=True))
    return edits.Place(figure.id, shifted(lying, (given.square[0] - left, given.square[1] - top)))


TOOLS = {
    "Deal damage": Tool(
        ("Figure", "Clicks", "Kind"), lambda f: edits.Damage(f.figure, f["Clicks"], f["Kind"])
    ),
    "Heal": Tool(("Figure", "Clicks"), lambda f: edits.Heal(f.figure, f["Clicks"])),
    "Set the click": Tool(("Figure", "Click"), lambda f: edits.SetClick(f.figure, f["Click"] - 1)),
    "Set action tokens": Tool(("Figure", "Tokens"), lambda f: edits.SetTokens(f.figure, f["Tokens"])),
    "Named counter": Tool(
        ("Figure", "Counter", "Change"), lambda f: edits.Count(f.figure, f.counter, f["Change"])
    ),
    "Modify a value": Tool(
        ("Figure", "Value", "Change", "Until"),
        lambda f: edits.Modify(f.figure, f["Until"], f["Value"], f["Change"]),
    ),
    "Grant a power": Tool(
        ("Figure", "Power", "Until"), lambda f: edits.Grant(f.figure, f["Until"], f["Power"])
    ),
    "Remove a power": Tool(
        ("Figure", "Its power", "Until"), lambda f: edits.Deny(f.figure, f["Until"], f.own_power)
    ),
    "End these changes": Tool(("Figure",), lambda f: edits.EndEffects(f.figure)),
    "Extra action": Tool(("Figure",), lambda f: edits.ExtraAction(f.figure)),
    "Extra attack": Tool(("Figure",), lambda f: edits.ExtraAction(f.figure, attack_only=True)),
    "Change the action total": Tool(("Change",), lambda f: edits.AddActions(f["Change"])),
    "Place a figure": Tool(("Figure", "Square"), _place),
    "Add a figure": Tool(
        ("Search", "Card", "Player", "Square"), lambda f: edits.AddFigure(f.card, f["Player"], f.square)
    ),
    "Remove a figure": Tool(("Figure", "As"), lambda f: edits.Remove(f.figure, f["As"])),
    "Terrain marker": Tool(
        ("Square", "Marker", "Until"), lambda f: edits.SetMarker(f.square, f["Marker"] or None, f["Until"])
    ),
    "Object": Tool(("Square", "Object"), lambda f: edits.SetObject(f.square, f["Object"] or None)),
    "Destroy terrain": Tool(("Square", "Wall to"), lambda f: edits.Demolish(f.square, f.beside)),
    "Roll dice": Tool(("Player", "Dice"), lambda f: edits.RollDice(f["Player"], f["Dice"])),
    "Score points": Tool(("Player", "Points"), lambda f: edits.Score(f["Player"], f["Points"])),
}

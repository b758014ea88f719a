"""The three colours' powers and the forty characters', by id."""

from dialtable.games.superdice.fight import Fight, Power
from dialtable.games.superdice.powers import moving, own, points, results
from dialtable.games.superdice.state import Die, Order

_WEIRD, _TEAM_WEIRD, _DEFENCE, _TEAM_DEFENCE, _ATTACK, _TEAM_ATTACK = Order


def _zones_held(fight: Fight, me: Die) -> int:
    return fight.zones_held(me.owner)


def _zone_value(fight: Fight, me: Die) -> int:
    return fight.battle.value


# fmt: off
_ALL = (
    Power("red", _TEAM_ATTACK, "Attacks one team for as much as this die's points.", attack=True),
    Power("blue", _TEAM_DEFENCE, "Gives its team as much super defence as this die's points.", act=points.shield),
    Power("green", _TEAM_WEIRD, "One rival team loses the results of as many points of dice as this die has.",
          aim="negate"),
    Power("archangel", _TEAM_WEIRD, "One rival team loses the results of 4 points of dice, of its own choosing.",
          4, aim="negate"),
    Power("apocalypse", _WEIRD, "He and one rival character roll off. If he shows more damage, it leaves the game.",
          act=own.apocalypse),
    Power("beast", _ATTACK, "Four hits of 1. No rival die is hit twice until each has been hit once.",
          4, attack=True, aim="spread"),
    Power("bishop", _WEIRD, "Takes up to 3 points off attacks, then hits rival dice of his choice with them.",
          3, points.reflect),
    Power("black_queen", _WEIRD, "Sets one rival die of 4 points or fewer to any of its sides.",
          act=results.black_queen),
    Power("black_tom", _ATTACK, "Four hits of 1, on any rival dice.", 4, attack=True),
    Power("blob", _WEIRD, "This round he counts as 6 points, and no power can shift him.", act=own.blob),
    Power("cannonball", _WEIRD, "Nothing touches him for the rest of the round, and he attacks one team for 3.",
          3, own.cannonball, attack=True),
    Power("captain_britain", _TEAM_ATTACK, "Attacks one team for 5.", 5, attack=True),
    Power("colossus", _WEIRD,
          "One allied character's punch, power punch, weapon or claw counts twice, in place of its numeral.",
          act=results.colossus),
    Power("cyclops", _ATTACK, "Four hits of 1, on any rival dice.", 4, attack=True),
    Power("dark_beast", _WEIRD, "Takes up to 4 points off attacks, then hits that many rival normals.",
          4, points.reflect, aim="normals"),
    Power("gambit", _ATTACK, "Three hits of 1, on any rival dice.", 3, attack=True),
    Power("holocaust", _WEIRD,
          "Every bolt and magic attack, his own team's too, is cancelled and becomes his ordinary attack.",
          act=results.holocaust),
    Power("iceman", _WEIRD, "Up to 5 points of rival dice have their points, numerals and powers halved this round.",
          5, results.iceman),
    Power("juggernaut", _TEAM_WEIRD,
          "One team sends 5 points of dice to the adjacent zone that he names. They sit out the turn.",
          5, moving.fling(stuns=True)),
    Power("magneto", _TEAM_ATTACK, "Attacks one team for 5, and for 5 more with each ID that he rolls in a row.",
          5, own.rolls_again(repeats=True), attack=True),
    Power("magicene", _WEIRD, "Dice worth up to 3 points, of any team and even herself, are sent as far as two zones.",
          3, moving.magicene),
    Power("mastermind", _WEIRD, "Up to 3 points of dice must retreat. One with nowhere to go is interfered with.",
          3, moving.mastermind),
    Power("nightcrawler", _WEIRD,
          "Takes up to 4 points of other dice as far as two zones, and is away until the round ends.",
          4, moving.carry_off(only_characters=False)),
    Power("phoenix", _DEFENCE, "Splits 4 points between shielding dice and hitting rival dice.",
          4, points.phoenix, attack=True),
    Power("professor_x", _WEIRD, "Up to 4 points of other dice, all of one team, are rolled again.",
          4, results.professor_x),
    Power("psylocke", _WEIRD, "Up to 3 points of dice that she picks lose their results.",
          3, results.silence(only_characters=False)),
    Power("rogue", _WEIRD,
          "Uses the power of a character of up to 4 points that missed its ID, and cancels it. Machines are immune.",
          act=results.rogue),
    Power("sabretooth", _TEAM_ATTACK,
          "Attacks one team for 4, and rolls once more: an ID adds 4, and any other face counts as usual.",
          4, own.rolls_again(icons_count=True), attack=True),
    Power("sebastian_shaw", _WEIRD,
          "Every normal's attack, his own team's too, is cancelled. Their total hits one rival die.",
          act=results.sebastian_shaw, aim="rival die"),
    Power("sentinel_1", _TEAM_ATTACK,
          "Attacks one team for 3, and rolls once more: an ID adds 3, and any other face counts as usual.",
          3, own.rolls_again(icons_count=True), attack=True),
    Power("sentinel_2", _WEIRD,
          "Takes up to 3 points of other characters as far as two zones, and is away until the round ends.",
          3, moving.carry_off(only_characters=True)),
    Power("sentinel_3", _WEIRD,
          "Every rival character has 1 point fewer this round. It rolls once more: an ID attacks one team for 3.",
          3, own.sentinel_3),
    Power("sentinel_4", _WEIRD, "Up to 4 points of characters that it picks lose their results.",
          4, results.silence(only_characters=True)),
    Power("shadowcat", _DEFENCE, "Takes up to 4 points off any results or powers that are still to be applied.",
          4, points.shadowcat),
    Power("sinister", _WEIRD,
          "Up to 4 points of his side's characters that left the game earlier join him as the round ends.",
          4, moving.sinister),
    Power("storm", _TEAM_WEIRD,
          "One team sends 4 points of dice to the adjacent zone that she names, but never to a rival's HQ.",
          4, moving.fling(stuns=False)),
    Power("sugarman", _WEIRD,
          "Three of a rival's normals become a copy of one of that rival's 3-point characters, which then rolls.",
          3, moving.sugarman),
    Power("tapestry", _TEAM_ATTACK, "Attacks one team for 1, plus 1 for each zone held when the turn began.",
          1, attack=True, bonus=_zones_held),
    Power("tessa", _WEIRD, "Up to 3 rival normals are rolled again, and count for her team this round.",
          3, results.tessa),
    Power("toad", _TEAM_ATTACK, "Attacks one team for 3, plus the value of this zone.",
          3, attack=True, bonus=_zone_value),
    Power("pete_wisdom", _ATTACK, "One hit of 4, on any one die.", 4, attack=True, aim="any die"),
    Power("wolfsbane", _TEAM_ATTACK, "Attacks one team for 3, and rolls once more: only an ID counts, and adds 3.",
          3, own.rolls_again(), attack=True),
    Power("wolverine", _WEIRD,
          "Rolls again, and attacks one team for twice that icon's value. On an ID, it loses a character for good.",
          act=own.wolverine),
)
# fmt: on
POWERS = {power.id: power for power in _ALL}

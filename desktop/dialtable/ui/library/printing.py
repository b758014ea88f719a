"""A force on paper: its build sheet, and its collars."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QPageLayout, QPageSize, QPdfWriter, QTextDocument

from dialtable.errors import BadInput
from dialtable.games.clix.catalog import SLOTS, SPECIAL, display_name
from dialtable.games.clix.edition import Edition
from dialtable.games.clix.setup import Force, Member
from dialtable.games.clix.specials.support import why_manual
from dialtable.library.records import source_id
from dialtable.storage.files import replace_file
from dialtable.storage.settings import Settings
from dialtable.table import collars
from dialtable.ui import theme
from dialtable.ui.clix.card import alone
from dialtable.ui.clix.dial import power_colours
from dialtable.ui.library.verdict import remarks
from dialtable_hardware.markers.layout import MapSize
from dialtable_hardware.markers.printing import Paper, write_pdf

_ACROSS = 20  # clicks in a band of a printed dial
_TABLE = (
    '<table border="1" cellspacing="0" cellpadding="3" style="border-collapse:collapse; border-color:#999"'
)


def write_sheet(path: Path, force: Force, edition: Edition, build_total: int, paper: Paper) -> None:
    """Qt writes it, as names may be in any alphabet."""
    document, buffer = QTextDocument(), QBuffer()
    document.setDefaultFont(theme.font(12))
    document.setHtml(f'<body style="color:black">{_sheet(force, edition, build_total)}</body>')
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(force.name)
    writer.setResolution(96)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4 if paper == "a4" else QPageSize.PageSizeId.Letter))
    writer.setPageMargins(QMarginsF(15, 15, 15, 15), QPageLayout.Unit.Millimeter)
    document.documentLayout().setPaintDevice(writer)
    document.setPageSize(writer.pageLayout().paintRectPixels(96).size())
    document.print_(writer)
    replace_file(path, bytes(buffer.data().data()))


def write_collars(path: Path, force: Force, settings: Settings, paper: Paper) -> None:
    """Figures keep the collars that they have, and later games link them as printed."""
    battle, wearers = alone(force), settings.values.collars
    links = collars.free_links(battle, collars.recall(battle, {}, wearers), wearers)
    if bare := [figure.name for figure in battle.state.figures.values() if figure.id not in links]:
        raise BadInput(f"the kit has too few collars of the size that {bare[0]} needs")
    names = {marker: battle.figure(figure).name for figure, marker in links.items()}
    write_pdf(path, MapSize(), paper, sorted(names), names)
    wearers.update({str(marker): battle.card(battle.figure(figure)).id for figure, marker in links.items()})
    settings.write()


def _text(words: str) -> str:
    return escape(words).replace("\n", "<br>")


def _sheet(force: Force, edition: Edition, build_total: int) -> str:
    lines = [(each.card.name, source_id(each.card.id), "Figure", each.line.points) for each in force.members]
    lines += [(each.name, "", "Extra", each.points) for each in force.extras]
    lines += [(display_name(each), "", "Object", 0) for each in force.objects]
    lines += [(each.card.name, source_id(each.card.id), "Sideline", 0) for each in force.sideline]
    rows = [_row(("Name", "Number", "As", "Points"), "th"), *(_row(line, "td") for line in lines)]
    rows.append(_row(("Total", "", "", force.points), "th"))
    parts = [
        f'<p style="font-size:26px; font-weight:700">{_text(force.name)}</p>',
        f"<p>{force.points} of {build_total} points, {edition.name} rules. Player: {'_' * 30}</p>",
        f'{_TABLE} width="100%">{"".join(rows)}</table>',
        f"<p>{'<br>'.join(_text(each.text) for each in remarks(force, edition, build_total))}</p>",
        *(_figure(member, edition) for member in dict.fromkeys((*force.members, *force.sideline))),
        *(
            f"<p><b>{_text(each.name)}</b> (manual)<br>{_text(each.text)}</p>"
            for each in force.extras
            if each.text
        ),
    ]
    return "".join(parts)


def _row(cells: Iterable[object], tag: str) -> str:
    return "<tr>" + "".join(f'<{tag} align="left">{_text(str(cell))}</{tag}>' for cell in cells) + "</tr>"


def _figure(member: Member, edition: Edition) -> str:
    card = member.card
    clicks = range(member.line.start, card.end_of(member.line))
    powers = dict.fromkeys(card.dial[click].power(slot) for slot in SLOTS for click in clicks)
    named = [each for each in (*card.symbols, *card.teams, *powers) if each not in ("", SPECIAL)]
    about = [f"Range {card.range}", *map(display_name, named)]
    keywords = f"<br>Keywords: {_text(', '.join(card.keywords))}" * bool(card.keywords)
    title = f'<b style="font-size:15px">{_text(card.name)}</b> {member.line.points} points'
    bands = (_band(member, clicks[at : at + _ACROSS]) for at in range(0, len(clicks), _ACROSS))
    texts = (
        f'<p style="margin:3px 0"><b>{_text(each.name)}</b> ({_text(display_name(each.kind))}, '
        f"{'manual' if why_manual(each, edition) else 'automated'}) {_text(each.text)}</p>"
        for each in card.specials
    )
    return f'<p style="margin:14px 0 3px">{title}<br>{_text(", ".join(about))}{keywords}</p>' + "".join(
        (*bands, *texts)
    )


def _band(member: Member, clicks: range) -> str:
    rows = ["".join(f'<td align="center" width="28" style="color:#666">{click + 1}</td>' for click in clicks)]
    for slot in SLOTS:
        cells = []
        for click in (member.card.dial[each] for each in clicks):
            ground, ink = power_colours(click.power(slot))
            value = f"{getattr(click, slot)}{'*' * (click.power(slot) == SPECIAL)}"
            cells.append(
                f'<td align="center" bgcolor="{ground or "white"}" style="color:{ink or "black"}">{value}</td>'
            )
        rows.append("".join(cells))
    return f"{_TABLE}>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"

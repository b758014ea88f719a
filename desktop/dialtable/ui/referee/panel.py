"""The Referee tab: reminders of what the players must apply, and the tools to apply it."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QVBoxLayout, QWidget

from dialtable.errors import BadInput
from dialtable.games.clix import edits
from dialtable.games.clix.grid import Square, square_name
from dialtable.games.clix.specials.reminders import Reminder, reminders
from dialtable.library.store import Library
from dialtable.ui import widgets
from dialtable.ui.clix.page import ClixPage
from dialtable.ui.referee.fields import Fields
from dialtable.ui.referee.tools import TOOLS

_LISTED = 12
_NOTICE_LETTERS = 220


class RefereePanel(QWidget):
    def __init__(self, page: ClixPage, library: Callable[[], Library]) -> None:
        super().__init__()
        self._page = page
        self._told: set[tuple[int, Reminder]] = set()
        self._listed: list[Reminder] | None = None
        self.tool, self.fields = QComboBox(), Fields(page.battle, library)
        self.tool.setAccessibleName("Referee tool")
        self.tool.setMaxVisibleItems(len(TOOLS))
        self.tool.addItems(list(TOOLS))
        self.pick = widgets.button("Pick on the map", self._toggle_picking, icon="crosshairs")
        self.pick.setCheckable(True)
        self.apply = widgets.button("Apply", self._apply, "primary")
        self.reminders = QVBoxLayout()
        note = widgets.label("Works at any moment. It is logged, and Undo takes it back.", "muted", wrap=True)
        tools = (self.tool, self.fields, widgets.row(self.pick, widgets.STRETCH, self.apply), note)
        parts = (
            widgets.label("Referee tools", "heading"),
            *tools,
            widgets.label("Yours to apply now", "heading"),
        )
        self.setLayout(widgets.column(*parts, self.reminders, widgets.STRETCH, margin=10))
        self._tab = widgets.panel(widgets.column(widgets.scrolling(self), margin=2))
        page.add_panel(self._tab, "Referee")
        self.tool.currentTextChanged.connect(self._show_tool)
        page.session.changed.connect(self._follow)
        page.chooser.changed.connect(self._follow_selection)
        self._show_tool()
        self._follow()

    def bring_up(self) -> None:
        self._page.panels.setCurrentWidget(self._tab)
        self.tool.setFocus()

    def _show_tool(self) -> None:
        rows = TOOLS[self.tool.currentText()].fields
        self.fields.show_rows(rows)
        self.pick.setVisible("Square" in rows or "Figure" in rows)

    def _apply(self) -> None:
        try:
            change = TOOLS[self.tool.currentText()].change(self.fields)
        except BadInput as error:
            self._page.session.refuse(str(error))
        else:
            self._page.session.answer(edits.as_answer(change))
            self._page.map.setFocus()

    def _toggle_picking(self) -> None:
        """While it is on, a click on the map fills in the form and plays nothing."""
        clicked, playing = self._page.map.clicked, self._page.chooser.click
        clicked.disconnect(playing if self.pick.isChecked() else self._picked)
        clicked.connect(self._picked if self.pick.isChecked() else playing)

    def _picked(self, square: Square) -> None:
        rows, figure = TOOLS[self.tool.currentText()].fields, self._page.battle.figure_at(square)
        if figure and "Figure" in rows:
            self.fields.select(figure.id)
            if "Square" in rows:
                return  # and now where it goes
        else:
            self.fields.texts["Square"].setText(square_name(square))
        self.pick.click()

    def _follow_selection(self) -> None:
        if subject := self._page.chooser.subject:
            self.fields.select(subject.id)

    def _follow(self) -> None:
        page = self._page
        self.fields.follow(page.battle)
        self.apply.setEnabled(page.session.request is not None)
        due = reminders(page.battle, page.session.request)
        if due != self._listed:
            self._list(due)
        # Each is brought up once a round. After that it waits in the tab.
        if fresh := [each for each in due if (page.battle.state.round, each) not in self._told]:
            self._told |= {(page.battle.state.round, each) for each in fresh}
            text = f"{fresh[0].title}. {fresh[0].text}"
            text = text if len(text) <= _NOTICE_LETTERS else text[:_NOTICE_LETTERS] + "…"
            label = f"See all {len(due)}" if len(due) > 1 else "Referee tools"
            page.notices.show("reminder", text, "info", [(label, self.bring_up)], seconds=10)
        elif not due:
            page.notices.dismiss("reminder")

    def _list(self, due: list[Reminder]) -> None:
        self._listed = due
        panels = self._page.panels
        panels.setTabText(panels.indexOf(self._tab), f"Referee ({len(due)})" if due else "Referee")
        widgets.clear(self.reminders)
        for each in due[:_LISTED]:
            self.reminders.addWidget(widgets.label(each.title, "strong", wrap=True))
            self.reminders.addWidget(widgets.label(each.text, "muted", wrap=True))
        if len(due) > _LISTED:
            self.reminders.addWidget(widgets.label(f"And {len(due) - _LISTED} more, on the cards.", "muted"))
        if not due:
            self.reminders.addWidget(widgets.label("Nothing at the moment.", "muted"))

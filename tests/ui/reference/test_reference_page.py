from PySide6.QtTest import QTest

from dialtable.games.clix import reference
from dialtable.games.clix.editions import EDITIONS


def search(window, words):
    window.show_page("reference")
    page = window.current_page
    page.query.clear()
    QTest.keyClicks(page.query, words)
    return page.results.toPlainText()


def test_a_search_shows_each_editions_wording(window):
    shown = search(window, "pulse WAVE")
    assert shown.index("Pulse Wave") < shown.index(EDITIONS["2007"].powers["pulse_wave"].help)
    assert EDITIONS["2021"].powers["pulse_wave"].help in shown
    assert "Flurry" not in shown


def test_an_edition_that_lacks_a_power_says_so(window):
    assert "Not in this edition" in search(window, "sidestep")


def test_core_rules_are_found_by_their_text(window):
    assert "Pushing" in search(window, "second token")
    assert "Nothing matches" in search(window, "<b>quidditch")


def test_everything_an_edition_lists_is_there():
    texts = {(entry.id, name) for entry in reference.entries() for name, text in entry.texts.items() if text}
    assert all((power, name) in texts for name, edition in EDITIONS.items() for power in edition.powers)
    assert all(all(entry.texts.values()) for entry in reference.entries())

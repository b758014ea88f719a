from dialtable.table.locations import Expected, Keeper, Kind
from dialtable_hardware.camera.outlines import Layout, Whereabouts
from dialtable_hardware.camera.position import Sight

HOME = {"Ann": "Rome", "Bob": "Oslo"}
ANNS_MOVE = {("Ann", "Bern"): "to Bern"}


def on(*places, sight=Sight.SEEN, hand=False):
    return Whereabouts(sight, places, hand)


def expecting(number=1, moves=ANNS_MOVE, **places):
    return Expected(number, HOME | places, moves, lambda piece, place: f"{place} is too far.")


def show(keeper, ann=None, bob=None, covered=()):
    keeper.see(Layout({1: ann or on("Rome"), 2: bob or on("Oslo")}, frozenset(covered)))
    return keeper.judge()


def settled(**terms):
    keeper = Keeper({"Ann": 1, "Bob": 2}, expecting(**terms))
    assert show(keeper).differences == ()
    return keeper


def told(verdict):
    assert verdict.move is None
    return [(each.kind, each.text) for each in verdict.differences]


def test_a_legal_move_is_played():
    assert show(settled(), on("Bern")).move.key == "to Bern"


def test_nothing_is_played_or_said_while_a_hand_is_at_either_end():
    keeper = settled()
    assert told(show(keeper, on("Bern", hand=True))) == []
    assert told(show(keeper, on("Bern"), covered=["Rome"])) == []
    assert told(show(keeper, on("Kiev"), covered=["Kiev"])) == []
    assert show(keeper, on("Bern"), covered=["Oslo"]).move.key == "to Bern"


def test_a_hidden_mini_has_not_moved():
    assert told(show(settled(), on("Rome", sight=Sight.HIDDEN), on(sight=Sight.HIDDEN))) == []


def test_an_illegal_move_gives_the_reason_and_the_way_back():
    keeper = settled()
    text = "Ann is on Kiev. Kiev is too far. Put it back on Rome."
    assert told(show(keeper, on("Kiev"))) == [(Kind.ILLEGAL, text)]
    assert show(keeper, on("Bern")).move.key == "to Bern"


def test_a_mini_between_locations_or_in_none_is_not_guessed_at():
    keeper = settled()
    assert "between Bern and Kiev" in told(show(keeper, on("Bern", "Kiev")))[0][1]
    assert "outside every location" in told(show(keeper, on()))[0][1]


def test_a_guess_is_only_a_question():
    asked = [(Kind.DOUBTED, "Did Ann move to Bern?")]
    assert told(show(settled(), on("Bern", sight=Sight.UNSURE))) == asked


def test_a_move_made_before_its_time_is_asked_about():
    keeper = settled(moves={})
    assert told(show(keeper, on("Bern")))[0][0] is Kind.ILLEGAL
    keeper.follow(expecting(2))
    assert told(keeper.judge()) == [(Kind.DOUBTED, "Did Ann move to Bern?")]


def test_a_move_made_while_the_camera_was_down_is_asked_about():
    keeper = settled()
    keeper.see(None)
    assert told(keeper.judge()) == []
    assert told(show(keeper, on("Bern")))[0][0] is Kind.DOUBTED


def test_two_minis_moved_at_once_are_asked_about_even_after_one_goes_back():
    keeper = settled()
    assert [kind for kind, _ in told(show(keeper, on("Bern"), on("Kiev")))] == [Kind.DOUBTED, Kind.ILLEGAL]
    assert told(show(keeper, on("Bern"))) == [(Kind.DOUBTED, "Did Ann move to Bern?")]


def test_the_games_own_move_is_owed_until_it_is_seen():
    keeper = settled()
    keeper.follow(expecting(2, Bob="Kiev"))
    owed = [(Kind.OWED, "Put Bob on Kiev.")]
    assert told(keeper.judge()) == owed
    assert told(show(keeper, bob=on("Oslo", sight=Sight.HIDDEN))) == owed
    assert told(show(keeper, bob=on("Kiev"))) == []


def test_a_mini_left_behind_by_an_undo_does_not_play_the_move_again():
    keeper = settled()
    show(keeper, on("Bern"))
    keeper.follow(expecting(2, {}, Ann="Bern"))
    assert told(keeper.judge()) == []
    keeper.follow(expecting(3))
    verdict = keeper.judge()
    assert told(verdict) == [(Kind.OWED, "Put Ann on Rome.")]
    assert verdict.differences[0].key == "to Bern"


def test_a_sighting_called_wrong_is_ignored_until_it_changes():
    keeper = settled()
    show(keeper, on("Kiev"))
    keeper.ignore("Ann")
    assert told(keeper.judge()) == []
    assert told(show(keeper, on("Oslo")))[0][0] is Kind.ILLEGAL

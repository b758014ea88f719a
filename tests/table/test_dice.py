from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from dialtable.table.dice import HANDFUL, KEPT_FOR, Seen, Umpire, Way


def asking(count, at=100.0):
    umpire = Umpire()
    umpire.expect(count, at)
    return umpire


def see(umpire, *faces, at=101.0, sure=True, so_far=(), own=True):
    return umpire.see(Seen(faces, sure, at), so_far, own=own)


def test_an_early_roll_is_offered_for_a_short_while_only():
    for delay, offered in ((KEPT_FOR - 1, True), (KEPT_FOR + 1, False)):
        umpire = asking(0)
        assert see(umpire, 3, 5, at=100) == ()
        umpire.expect(0, 101)
        umpire.expect(2, 100 + delay)
        assert (umpire.question(()) is not None) == offered


def test_dice_passed_over_for_one_roll_are_not_offered_for_the_next():
    umpire = asking(0)
    see(umpire, 6, 6)
    umpire.expect(2, 102)
    umpire.expect(2, 103)
    assert umpire.question(()) is None


def test_early_dice_that_came_one_by_one_are_offered_together():
    umpire = asking(0)
    for number, face in enumerate((1, 4, 6)):
        see(umpire, face, at=100 + number)
    umpire.expect(2, 104)
    assert umpire.question(()).ways == (Way((4, 6)),)


def test_single_dice_far_apart_are_separate_rolls():
    umpire = asking(0)
    see(umpire, 1, at=100)
    see(umpire, 4, at=101 + HANDFUL)
    umpire.expect(2, 110)
    assert umpire.question(()).ways == (Way((4,)),)


def test_an_unsure_die_is_still_asked_about_after_a_sure_one():
    umpire = asking(2)
    assert see(umpire, 3, sure=False) == ()
    assert see(umpire, 5) == (5,)
    assert umpire.question((5,)).ways == (Way((3,)),)


def test_both_dice_rolled_again_after_one_are_offered_whole_first():
    umpire = asking(2)
    assert see(umpire, 2, 6, so_far=(4,)) == ()
    assert umpire.question((4,)).ways == (Way((2, 6), afresh=True), Way((2,)), Way((6,)))


def test_a_fistful_of_dice_is_not_listed():
    umpire = asking(2)
    see(umpire, 1, 2, 3, 4, 5, 6)
    question = umpire.question(())
    assert question.ways == () and "type those that count" in question.text


def test_special_dice_are_shown_as_what_they_count_as():
    umpire = asking(2)
    see(umpire, 1, 3, sure=False)
    question = umpire.question((), lambda faces: tuple(7 - face for face in faces))
    assert "6 + 4" in question.text and question.ways == (Way((1, 3)),)


faces = st.lists(st.integers(1, 6), min_size=1, max_size=20).map(tuple)


@given(st.integers(1, 8), st.lists(st.tuples(faces, st.booleans(), st.booleans(), st.booleans()), max_size=8))
def test_only_sure_dice_rolled_when_asked_count_and_no_offer_invents_or_overfills(wanted, rolls):
    umpire, so_far, rolled = asking(wanted), (), Counter()
    for read, sure, own, early in rolls:
        counted = see(umpire, *read, at=99 if early else 101, sure=sure, so_far=so_far, own=own)
        fits = len(so_far) + len(read) <= wanted
        assert counted == (read if sure and own and fits and not early else ())
        so_far += counted
        rolled.update(read)
        if len(so_far) == wanted:
            return
        for way in question.ways if (question := umpire.question(so_far)) else ():
            whole = way.faces if way.afresh else so_far + way.faces
            assert len(whole) <= wanted and Counter(whole) <= rolled

"""The worked cases that close the rules, row by row."""

import pytest

from doorcard import Stakes, events
from tests.rules.table import LIMPED, deal, happened, turn


@pytest.mark.parametrize(
    ("game", "short", "line", "then"),
    [
        ("stud", {}, "", "seat 1: bring in 50, complete to 200"),
        ("razz", {}, "", "seat 2: bring in 50, complete to 200"),
        ("stud", {}, LIMPED, "seat 2: fold, check, bet 200, bet 400"),
        ("stud8", {}, LIMPED, "seat 2: fold, check, bet 200"),
        ("stud", {}, f"{LIMPED}, bet 200", "seat 0: fold, call 200, raise to 400, raise to 600"),
        ("stud", {}, f"{LIMPED}, bet 200, raise 600", "seat 1: fold, call 600, raise to 1000"),
        ("stud", {}, "bring_in, complete 200, raise 400, raise 600, raise 800", "seat 0: fold, call 800"),
        ("stud", {1: 40}, "", "seat 2: bring in 50, complete to 200"),
        ("stud", {1: 70}, "bring_in 30", "seat 2: fold, call 50, complete to 200"),
        ("stud", {1: 70}, "bring_in 30, fold", "seat 0: fold, call 50"),
        ("stud", {2: 120}, "bring_in, complete 80", "seat 0: fold, call 80, complete to 200"),
        ("stud", {2: 120}, "bring_in, complete 80, call", "seat 1: fold, call 80"),
        ("stud", {2: 160}, "bring_in, complete 120", "seat 0: fold, call 120, raise to 320"),
    ],
)
def test_deal_a_offers(game, short, line, then):
    assert turn(deal(game, line=line, short=short)) == then


def test_twenty_of_a_call_against_a_bring_in_of_thirty_comes_back():
    hand = deal(line="bring_in 30, fold, call 50", short={1: 70})
    assert happened(hand, events.Returned) == [events.Returned(0, 20)]
    assert hand.stacks == (4110, 0, 3960)


def test_deal_a_checked_down():
    hand = deal(line="...")
    assert (hand.shown, hand.stacks) == ((2, 0), (4180, 3910, 3910))
    assert happened(hand, events.Mucked) == [events.Mucked(1)]


def test_deal_a_checked_down_with_seat_0_all_in_on_the_ante():
    hand = deal(line="...", short={0: 10})
    assert (hand.shown, hand.stacks) == ((2, 0, 1), (30, 3910, 4070))


def test_quartered_with_an_odd_chip():
    cards = ["As 2s 3d 4c 7h Kd Kc", "Ah 2h 3c 4d 7s Qd Qc", "9s 9h 9d Tc Th 5s 6s"]
    assert deal("stud8", cards, "...", stakes=Stakes(41, 50, 200, 400)).stacks == (3977, 3977, 4046)


def test_a_side_pot_with_its_own_low():
    cards = ["As 2s 3d 4c 5h Kd Qc", "Ah 2h 6c 7d 8s Jd Jc", "9s 9h 9d Tc Th 3s 6s"]
    assert deal("stud8", cards, f"{LIMPED}, bet 200, call, ...", short={0: 90}).stacks == (135, 3910, 4045)

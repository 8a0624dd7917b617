"""Rules 21 and 22, and odd chips by suit."""

import pytest

from doorcard import Stakes, events
from tests.rules.table import EIGHT_HANDED, FOUR_HANDED, call_down, deal, happened, play

#: Checked down three-handed, the pot is 273. Of two winners, one ends with 4046 and the other with 4045.
ODD_ANTE = Stakes(41, 50, 200, 400)
WHEELS = ["Ac 2c 3d 4d 5s 9h Kh", "As 2d 3c 4c 5c 9d Kd", "Qh Js 8s 7h 6h 3s 2s"]


def payouts(hand):
    return [(won.pot, won.half, won.seat, won.amount) for won in happened(hand, events.Won)]


def gets_the_odd_chip(game, cards, **options):
    stacks = deal(game, cards, "...", stakes=ODD_ANTE, **options).stacks
    assert sorted(stacks) == [3909, 4045, 4046]
    return stacks.index(4046)


def test_each_all_in_total_closes_a_pot_and_the_last_side_pot_is_paid_first():
    hand = deal(cards=FOUR_HANDED, line="complete, ...", short={0: 30, 2: 140})
    assert happened(hand, events.Gathered)[-1].pots == ((120, (0, 1, 2, 3)), (330, (1, 2, 3)), (200, (1, 3)))
    assert payouts(hand) == [(2, "high", 3, 200), (1, "high", 2, 330), (0, "high", 0, 120)]


def test_a_folded_players_chips_stay_in_and_close_no_pot():
    hand = deal(line="bring_in, complete, call, fold, ...")
    assert payouts(hand) == [(0, "high", 0, 120 + 50 + 400)]


def test_with_no_low_the_high_scoops():
    assert payouts(deal("stud8", line="...")) == [(0, "high", 0, 270)]


def test_razz_has_no_qualifier():
    hand = deal("razz", ["Ks Kh Qs Qh Js Jh Ts", "Kc Kd Qc Qd Jc Jd 9c"], "...")
    assert payouts(hand) == [(0, "low", 1, 180)]


def test_the_odd_chip_between_the_halves_goes_to_the_high():
    cards = ["As 2s 3d 4c 7h Kd Kc", "Ah 2h 3c 4d 8s Qd Qc", "9s 9h 9d Tc Th 5s 6s"]
    assert payouts(deal("stud8", cards, "...", stakes=ODD_ANTE)) == [(0, "high", 2, 137), (0, "low", 0, 136)]


def test_each_pot_has_its_own_odd_chip():
    # Pots of 5 × 25 and 3 × 65 would split evenly if they were pooled.
    cards = ["Ac Kd Qc Jd 9c 3h 2h", "As Kc Qd Jc 9d 3s 2s", "8h 7h 6s 4s 3c 2c Th"]
    cards += ["8s 7s 6h 4h 3d 2d Ts", "8c 7d 6c 4d Kh Js Qh"]
    hand = deal("stud", cards, "...", short={3: 25, 4: 25})
    assert payouts(hand) == [(1, "high", 0, 98), (1, "high", 1, 97), (0, "high", 0, 63), (0, "high", 1, 62)]


@pytest.mark.parametrize(
    ("options", "stacks"),
    [
        ({"button": 3}, (4031, 4031, 4030, 3908)),
        ({"button": 0}, (4030, 4031, 4031, 3908)),
        ({"button": 1}, (4031, 4030, 4031, 3908)),
        ({"button": 3, "rules": "live"}, (4030, 4031, 4031, 3908)),
        ({"button": 1, "rules": "tournament"}, (4030, 4031, 4031, 3908)),
    ],
)
def test_two_odd_chips_go_one_each(options, stacks):
    cards = ["Ac 2c 3c 4c 5c Kc Qc", "Ad 2d 3d 4d 5d Kd Qd", "Ah 2h 3h 4h 5h Kh Qh", "6s 7s 8s 9s Ts Js Qs"]
    assert deal("razz", cards, "...", stakes=Stakes(42, 50, 200, 400), **options).stacks == stacks


def test_by_suit_a_card_that_does_not_play_does_not_count():
    cards = ["9c 8d 7c 6d 5c As Kh", "9d 8c 7d 6c 5d 2h 3h", "Qh Js 4s 3s 2s 7h Kd"]
    assert gets_the_odd_chip("stud", cards, rules="live") == 1


def test_by_suit_the_best_of_two_cards_that_could_play_counts():
    cards = ["9c 9s 8d 7c 6d 5c Kh", "9d 8c 7d 6c 5d 2h 3h", "Qh Js 4s 3s 2s 7h Kd"]
    assert gets_the_odd_chip("stud", cards, rules="live", button=0) == 0


def test_by_suit_a_kicker_above_the_pair_counts():
    cards = ["5s 5h Kc 9c 8d 3h 2h", "5c 5d Kd 9d 8c 3s 2s", "Qh Js 4s 3c 2c 7h Th"]
    assert gets_the_odd_chip("stud", cards, rules="live") == 1


def test_by_suit_the_ace_is_high_even_in_a_five_high_straight():
    assert gets_the_odd_chip("stud", WHEELS, rules="live") == 1


def test_by_suit_the_ace_is_low_in_a_low_hand():
    assert gets_the_odd_chip("razz", WHEELS, rules="live", button=0) == 0


@pytest.mark.parametrize(("button", "stacks"), [(7, (5273, 5272)), (0, (5272, 5273))])
def test_by_suit_goes_from_the_button_when_the_highest_card_is_the_community_card(button, stacks):
    hand = deal(cards=EIGHT_HANDED, deck="As", stakes=Stakes(40, 50, 200, 401), rules="live", button=button)
    assert play(call_down(hand, until_street=7), "bet, call, fold, ...").stacks[:2] == stacks

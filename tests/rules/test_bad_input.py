"""Bad input raises a ValueError that names the cause, and changes nothing."""

import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from doorcard import Action, Hand, HouseRules, IllegalAction, Stakes
from tests.cards.brute_force import DECK
from tests.rules.table import LIMPED, STAKES, call_down, deal, play


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"game": "holdem"}, "no game called 'holdem'"),
        ({"stakes": (40, 50, 200, 400)}, "must be a Stakes"),
        ({"stacks": [4000]}, "two to eight players, not 1"),
        ({"stacks": [4000] * 9}, "two to eight players, not 9"),
        ({"stacks": 4000}, "one entry for each seat"),
        ({"stacks": {0: 4000, 1: 4000}}, "one entry for each seat"),
        ({"stacks": [4000, 0]}, "Seat 1's stack must be at least 1"),
        ({"stacks": [-5, 4000]}, "Seat 0's stack must be at least 1"),
        ({"stacks": [4000, 99.5]}, "Seat 1's stack must be a whole number"),
        ({"stacks": [4000, Fraction(7, 2)]}, "whole number"),
        ({"stacks": [4000, Decimal("1.25")]}, "whole number"),
        ({"stacks": [4000, "4000"]}, "whole number"),
        ({"stacks": [4000, True]}, "whole number"),
        ({"stacks": [4000, float("nan")]}, "whole number"),
        ({"stacks": [4000, float("inf")]}, "too large"),
        ({"stacks": [2**62, 2**62]}, "too large"),
        ({"stacks": [4000, 10**30]}, "too large"),
        ({"rules": "vegas"}, "no house rules called 'vegas'"),
        ({"button": 2}, "button must be a seat number from 0 to 1"),
        ({"button": -1}, "button must be a seat number from 0 to 1"),
        ({"cards": ["As Ks", "Qd Ks"]}, "Ks appears twice: in seat 0's cards and in seat 1's cards"),
        ({"cards": ["As As", ""]}, "seat 0's cards, As appears twice"),
        ({"cards": ["As", "Zz"]}, "seat 1's cards, 'Zz' is not a card"),
        ({"cards": ["As"]}, "one entry for each of the 2 seats"),
        ({"cards": "As"}, "one entry for each seat"),
        ({"cards": [DECK[:8], ""]}, "Seat 0 has 8 cards"),
        ({"cards": ["As", ""], "deck": "Kd As"}, "As appears twice: in seat 0's cards and in the deck"),
        ({"deck": [*DECK[:51], "2c"]}, "the deck, 2c appears twice"),
        ({"seed": 1.5}, "seed must be a whole number"),
    ],
)
def test_a_hand_that_cannot_be_dealt(bad, cause):
    with pytest.raises(ValueError, match=cause):
        Hand(**{"game": "stud", "stakes": STAKES, "stacks": [4000, 4000]} | bad)


@pytest.mark.parametrize(
    ("amounts", "cause"),
    [
        ((-1, 50, 200, 400), "ante must be at least 0"),
        ((40, 0, 200, 400), "bring-in must be at least 1"),
        ((40, 200, 200, 400), "bring-in .* less than the small bet"),
        ((40, 50, 200, 199), "big bet .* at least the small bet"),
        ((0.4, 0.5, 2, 4), "ante must be a whole number"),
        ((40, 50, None, 400), "small bet must be a whole number"),
        ((40, 50, 200, 2**63), "big bet is too large"),
    ],
)
def test_impossible_stakes(amounts, cause):
    with pytest.raises(ValueError, match=cause):
        Stakes(*amounts)


@pytest.mark.parametrize(
    "bad", [{"max_raises": -1}, {"max_raises": 2.5}, {"open_pair": "no"}, {"odd_chips": "dealer"}], ids=str
)
def test_impossible_house_rules(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        HouseRules(**bad)


@pytest.mark.parametrize(
    ("action", "cause"),
    [(["shove"], "no kind of action"), (["fold", 50], "has no amount"), (["bet", 0.5], "amount of a bet")],
)
def test_impossible_actions(action, cause):
    with pytest.raises(ValueError, match=cause):
        Action(*action)


def assert_refused(hand, cause, *action, **seat):
    twin = hand.copy()
    with pytest.raises(IllegalAction, match=cause):
        hand.play(*action, **seat)
    assert pickle.dumps(hand) == pickle.dumps(twin)
    assert (hand.legal_actions, hand.stacks) == (twin.legal_actions, twin.stacks)
    assert call_down(hand).events == call_down(twin).events


@pytest.mark.parametrize(
    "action",
    [
        ["call"],
        ["raise"],
        ["bring_in"],
        ["bet", 300],
        ["bet", 200.5],
        ["bet", "200"],
        ["bet", -200],
        ["bet", 2**64 + 200],
        ["check", 0],
        ["shove"],
        [None],
        [["bet", 200]],
        [Action("bet", 199)],
        [Action("bet", 200), 400],
    ],
    ids=str,
)
def test_an_illegal_action_lists_what_is_legal(action):
    assert_refused(deal(line=LIMPED), "fold, check, bet 200, bet 400", *action)


def test_an_action_out_of_turn():
    assert_refused(deal(line=LIMPED), "Seat 0 is out of turn: seat 2", "check", seat=0)


@pytest.mark.parametrize("kind", ["fold", "check", "bet"])
def test_an_action_after_the_end(kind):
    assert_refused(deal(line="..."), "the hand is over", kind)


def test_an_illegal_action_is_a_value_error():
    with pytest.raises(ValueError, match="cannot play 'check'"):
        deal(line="check")


@pytest.mark.parametrize("method", ["cards", "view", "show"])
@pytest.mark.parametrize("seat", [-1, 3, 1.0, "1"])
def test_a_seat_that_is_not_at_the_table(method, seat):
    with pytest.raises(ValueError, match="seat number from 0 to 2"):
        getattr(deal(line="..."), method)(seat)


@pytest.mark.parametrize("seat", [-1, 3])
def test_a_seat_that_is_not_in_the_view(seat):
    with pytest.raises(ValueError, match="seat number from 0 to 2"):
        deal().view(0).cards(seat)


def test_fixing_so_many_cards_that_the_deck_runs_dry():
    hand = deal(cards=[DECK[first : first + 7] for first in range(0, 49, 7)] + [""])
    play(hand, "bring_in, call, call, call, call, call, call")
    before = (hand.events, hand.stacks, hand.legal_actions)
    with pytest.raises(ValueError, match="too few"):
        hand.play("call")
    assert (hand.events, hand.stacks, hand.legal_actions) == before


def test_whole_numbers_of_other_types_are_welcome():
    hand = Hand("stud", Stakes(np.int8(40), 50.0, Decimal(200), 400), np.array([4000, 4000]), seed=1)
    hand.play("complete", np.int64(200))
    assert (hand.stakes, hand.pot) == (STAKES, 280)
    assert {type(stack) for stack in hand.view(None).stacks} == {int}


def test_the_largest_amounts_do_not_overflow():
    most = 10**15
    hand = Hand("stud8", Stakes(1, most - 1, most, most), [most] * 8, seed=1)
    assert sum(call_down(hand).stacks) == 8 * most
    assert min(hand.stacks) >= 0

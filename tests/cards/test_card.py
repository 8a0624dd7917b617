import copy
import pickle

import pytest

from doorcard import Card, parse_cards
from tests.cards.brute_force import DECK


def test_a_code_is_four_times_the_rank_plus_the_suit():
    cards = parse_cards(DECK)
    assert [card.code for card in cards] == [4 * card.rank + card.suit for card in cards] == list(range(52))
    assert (Card("2♣").code, Card("A♠").code) == (0, 51)
    assert list(map(str, cards)) == DECK


@pytest.mark.parametrize(
    "text",
    [
        "AsKdTh",
        "as kd th",
        "ASKD10H",
        "A♠ K♦ 10♥",
        "A♠\ufe0fK♦\ufe0fT♥\ufe0f",
        "[As, Kd] (10h)",
        " As\tKd\nTh ",
        ["As Kd", Card("Th")],
    ],
)
def test_card_text_is_forgiving(text):
    assert list(map(str, parse_cards(text))) == ["As", "Kd", "Th"]


@pytest.mark.parametrize("text", ["Ax", "1s", "11s", "A", "10", "sA", "A s", "AsK", "??", "of", b"As", 51])
def test_what_is_no_card_is_refused(text):
    with pytest.raises(ValueError, match="is not a card"):
        parse_cards(text)


def test_a_card_spelled_two_ways_is_still_a_repeat():
    with pytest.raises(ValueError, match="Th appears twice"):
        parse_cards("Th As 10♥")


@pytest.mark.parametrize("text", ["", "AsKd"])
def test_a_card_is_exactly_one_card(text):
    with pytest.raises(ValueError, match="not one card"):
        Card(text)


def test_a_card_is_a_value():
    card = Card("As")
    assert card == Card("a♠") == pickle.loads(pickle.dumps(card)) == copy.deepcopy(card) != Card("Ah")
    assert sorted(parse_cards("As 2d Ah 2c")) == list(parse_cards("2c 2d Ah As"))
    with pytest.raises(AttributeError):
        card.rank = 0

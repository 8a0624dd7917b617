"""Rules 4 to 6: who brings in, and who opens."""

import pytest

from doorcard import events
from tests.rules.table import LIMPED, call_down, deal, happened


def showing(game, boards, **options):
    """A hand called down until the players show these boards, over down cards that do not matter."""
    cards = [f"{down} {board}" for down, board in zip(["Tc Td", "Th Ts", "Jc Jd"], boards, strict=False)]
    return call_down(deal(game, cards, **options), until_street=2 + len(boards[0].split()))


@pytest.mark.parametrize(
    ("game", "doors", "seat"),
    [
        ("stud", ["Ac", "Kd", "3s"], 2),
        ("stud8", ["Ac", "8d", "9s"], 1),
        ("razz", ["As", "3c", "2d"], 1),
        ("stud", ["2d", "2c", "2h"], 1),
        ("stud", ["5s", "5h", "5d"], 2),
        ("stud8", ["5s", "5h", "6c"], 1),
        ("razz", ["Kh", "Ks", "Kd"], 1),
        ("razz", ["Qc", "Qd", "Qh"], 2),
        ("razz", ["Ac", "Ad"], 1),
    ],
)
def test_the_worst_door_card_brings_in_by_rank_and_then_suit(game, doors, seat):
    assert showing(game, doors).to_act == seat


@pytest.mark.parametrize(
    ("game", "worse", "better"),
    [
        pytest.param("stud", "Ks Qs", "Ac 2d", id="the ace is high"),
        pytest.param("stud8", "Ks Qs", "Ac 2d", id="the ace is high in hi-lo"),
        pytest.param("stud", "As Ks", "2c 2d", id="a pair beats high cards"),
        pytest.param("stud", "9s 9h 3c", "9c 9d 4c", id="kickers count"),
        pytest.param("stud", "As Ah Ks Qs", "2c 2d 3c 3d", id="two pair beat a pair"),
        pytest.param("stud", "As Ah Ks Kh", "2c 2d 2h 3d", id="trips beat two pair"),
        pytest.param("stud", "As Ah Ad Kh", "2c 2d 2h 2s", id="quads beat trips"),
        pytest.param("stud", "5s 6s 7s 8s", "9c 4d 3h 2c", id="straights and flushes do not count"),
        pytest.param("razz", "2s 3s", "Ac 3d", id="the ace is low in razz"),
        pytest.param("razz", "As 2s 8s", "5c 6d 7h", id="razz boards compare from the top"),
        pytest.param("razz", "As Ah", "Kc Qd", id="a pair counts against a razz board"),
        pytest.param("razz", "2s 2h", "Ac Ad", id="aces are the lowest pair"),
        pytest.param("razz", "As Ah 2s 2h", "Kc Kd Qc 9d", id="two pair are worse than one in razz"),
        pytest.param("razz", "As Ah Ad 2h", "Kc Kd Qc Qd", id="trips are worse than two pair in razz"),
    ],
)
def test_the_best_board_opens(game, worse, better):
    assert showing(game, [worse, better]).to_act == 1
    assert showing(game, [better, worse], button=0).to_act == 0


@pytest.mark.parametrize("game", ["stud", "razz"])
@pytest.mark.parametrize(("button", "seat"), [(2, 0), (0, 1), (1, 2)])
def test_of_tied_boards_the_first_from_the_button_opens(game, button, seat):
    assert showing(game, ["9c 4c", "9s 4s", "4h 9h"], button=button).to_act == seat


def test_a_folded_board_does_not_open():
    assert deal(line=f"{LIMPED}, fold, check, check").to_act == 0


def test_an_all_in_door_card_passes_the_bring_in_clockwise_not_to_the_next_lowest():
    assert happened(deal(short={1: 40}), events.Opened) == [events.Opened(3, 2, leader=1, open_pair=False)]


def test_an_all_in_best_board_passes_the_lead_clockwise_not_to_the_next_best():
    assert showing("stud", ["5c 4c", "Ks Qs", "Ah 9h"], short={2: 90}).to_act == 0

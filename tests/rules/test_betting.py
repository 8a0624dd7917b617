"""Rules 7 to 12, 14 and 15."""

import pytest

from doorcard import Action, IllegalAction, Stakes, events
from tests.rules.table import DEAL_A, LIMPED, call_down, deal, happened, play, turn


def test_the_bring_in_may_not_fold():
    with pytest.raises(IllegalAction, match="bring in 50, complete to 200"):
        deal(line="fold")


def test_the_bring_in_may_complete_at_once():
    assert turn(deal(line="complete")) == "seat 2: fold, call 200, raise to 400"


def test_a_bring_in_that_is_only_called_has_no_option():
    assert deal(line=LIMPED).street == 4


def test_the_bring_in_counts_toward_the_bet_and_may_raise_a_completion():
    hand = deal(line="bring_in, complete, fold")
    assert turn(hand) == "seat 1: fold, call 200, raise to 400"
    assert play(hand, "call").stacks[1] == 4000 - 40 - 200


def test_a_bring_in_of_half_the_small_bet_is_still_not_a_wager():
    hand = deal(line="bring_in", stakes=Stakes(40, 100, 200, 400))
    assert turn(hand) == "seat 2: fold, call 100, complete to 200"


@pytest.mark.parametrize(("street", "size"), [(4, 200), (5, 400), (6, 400), (7, 400)])
def test_the_bet_doubles_from_fifth_street(street, size):
    hand = call_down(deal("stud8"), until_street=street)
    assert turn(hand) == f"seat 2: fold, check, bet {size}"
    assert turn(play(hand, "bet")) == f"seat 0: fold, call {size}, raise to {2 * size}"


def test_a_player_who_checked_may_raise():
    assert turn(deal("stud8", line=f"{LIMPED}, check, bet, call")) == "seat 2: fold, call 200, raise to 400"


def test_an_open_pair_lets_every_player_bet_either_size():
    assert turn(deal(line=f"{LIMPED}, check")) == "seat 0: fold, check, bet 200, bet 400"


def test_after_a_big_bet_on_an_open_pair_only_big_raises_remain():
    assert turn(deal(line=f"{LIMPED}, bet 400")) == "seat 0: fold, call 400, raise to 800"


def test_two_small_wagers_on_an_open_pair_leave_both_sizes():
    hand = deal(line=f"{LIMPED}, bet 200, raise 400")
    assert turn(hand) == "seat 1: fold, call 400, raise to 600, raise to 800"


def test_an_open_pair_holds_for_the_round_even_if_it_folds():
    assert turn(deal(line=f"{LIMPED}, fold")) == "seat 0: fold, check, bet 200, bet 400"


def test_an_all_in_players_pair_is_an_open_pair():
    assert turn(deal(line=LIMPED, short={2: 90})) == "seat 0: fold, check, bet 200, bet 400"


def test_a_pair_that_is_not_on_the_board_is_no_open_pair():
    hand = deal(cards=["As Ah Ad Kc", "9c 8c 2c 9d"], line="bring_in, call")
    assert turn(hand) == "seat 0: fold, check, bet 200"


def test_razz_has_no_open_pair():
    assert turn(deal("razz", line=LIMPED)) == "seat 1: fold, check, bet 200"


def test_equal_bet_sizes_are_offered_once_on_an_open_pair():
    assert turn(deal(line=LIMPED, stakes=Stakes(40, 50, 200, 200))) == "seat 2: fold, check, bet 200"


def test_without_a_total_the_smallest_size_is_played():
    assert happened(deal(line=f"{LIMPED}, bet"), events.Acted)[-1].action == Action("bet", 200)


def test_the_cap_starts_afresh_each_round():
    hand = deal("stud8", line="complete, raise, raise, raise, call, call, bet, raise, raise")
    assert turn(hand) == "seat 2: fold, call 600, raise to 800"
    assert turn(play(hand, "raise")) == "seat 0: fold, call 800"


def test_a_player_may_fold_when_a_check_is_free():
    hand = deal(line=f"{LIMPED}, fold, fold")
    assert (hand.is_over, hand.street, hand.stacks) == (True, 4, (3910, 4180, 3910))


@pytest.mark.parametrize(
    ("chips", "offer"), [(70, "fold, call 30"), (90, "fold, call 50"), (91, "fold, call 50, complete to 51")]
)
def test_a_wager_needs_more_than_the_call(chips, offer):
    assert turn(deal(line="bring_in", short={2: chips})) == f"seat 2: {offer}"


@pytest.mark.parametrize(("chips", "offer"), [(90, "bring in 50"), (91, "bring in 50, complete to 200")])
def test_a_wager_needs_a_rival_who_could_put_in_more_than_the_call(chips, offer):
    assert turn(deal(cards=DEAL_A[:2], short={0: chips})) == f"seat 1: {offer}"


def test_a_folded_stack_is_no_reason_to_raise():
    assert turn(deal(line="complete, fold", short={1: 240})) == "seat 0: fold, call 200"


def test_the_only_player_with_chips_does_not_act_unless_someone_has_put_in_more():
    hand = deal(line="bring_in 30, call 20", short={1: 70, 2: 60})
    assert turn(hand) == "seat 0: fold, call 50"
    assert deal(line="bring_in 50, complete 80, fold", short={2: 120}).to_act == 1
    assert deal(line="bring_in 50, fold", short={0: 40}).is_over


def test_with_one_player_holding_chips_there_is_no_bring_in():
    hand = deal(short={0: 10, 1: 40})
    assert not happened(hand, events.Acted | events.Opened)
    assert (hand.is_over, hand.street, hand.stacks) == (True, 7, (30, 0, 4020))


def test_the_last_live_player_wins_without_showing_and_an_unmatched_bet_goes_back():
    hand = deal(line="bring_in, complete, fold, fold")
    assert happened(hand, events.Returned) == [events.Returned(2, 150)]
    assert happened(hand, events.Won) == [events.Won(2, 220, pot=0, half=None, ranking=None)]
    assert (hand.shown, hand.street, hand.stacks) == ((), 3, (3960, 3910, 4130))


def test_with_no_ante_an_uncalled_bring_in_leaves_every_stack_as_it_was():
    hand = deal(line="bring_in, fold, fold", stakes=Stakes(0, 50, 200, 400))
    assert (hand.is_over, hand.stacks) == (True, (4000, 4000, 4000))

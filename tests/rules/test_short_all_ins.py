"""Rule 13. On fourth street every seat has paid 90, and seat 2 opens."""

from tests.rules.table import FOUR_HANDED, LIMPED, deal, play, turn


def test_short_all_in_under_half_does_not_reopen_the_betting():
    hand = deal("stud8", line=f"{LIMPED}, bet 200, raise 299", short={0: 90 + 299})
    assert turn(hand) == "seat 1: fold, call 299, raise to 400"
    assert turn(play(hand, "call")) == "seat 2: fold, call 299"


def test_short_all_in_of_exactly_half_reopens_it_and_the_next_raise_is_a_whole_bet_on_top():
    hand = deal("stud8", line=f"{LIMPED}, bet 200, raise 300", short={0: 90 + 300})
    assert turn(hand) == "seat 1: fold, call 300, raise to 500"
    assert turn(play(hand, "call")) == "seat 2: fold, call 300, raise to 500"


def test_a_check_is_an_act_and_a_wager_over_a_short_bet_is_a_completion():
    hand = deal("stud8", line=f"{LIMPED}, check, bet 99", short={0: 90 + 99})
    assert turn(hand) == "seat 1: fold, call 99, complete to 200"
    assert turn(play(hand.copy(), "call")) == "seat 2: fold, call 99"
    assert turn(play(hand, "complete")) == "seat 2: fold, call 200, raise to 400"


def test_short_all_ins_add_up_to_reopen_the_betting():
    line = f"{LIMPED}, call, bet 200, raise 260, raise 320, call"
    hand = deal("stud8", FOUR_HANDED, line, short={3: 90 + 260, 0: 90 + 320})
    assert turn(hand) == "seat 2: fold, call 320, raise to 520"


def test_short_all_ins_that_add_up_to_under_half_do_not():
    line = f"{LIMPED}, call, bet 200, raise 260, raise 299, call"
    hand = deal("stud8", FOUR_HANDED, line, short={3: 90 + 260, 0: 90 + 299})
    assert turn(hand) == "seat 2: fold, call 299"


def test_half_or_more_counts_toward_the_cap():
    hand = deal(line="bring_in, complete 120, raise 320, raise 520, raise 720", short={2: 40 + 120})
    assert turn(hand) == "seat 1: fold, call 720"


def test_under_half_does_not_count_toward_the_cap():
    hand = deal(line="bring_in, complete 80, complete 200, raise 400, raise 600", short={2: 40 + 80})
    assert turn(hand) == "seat 1: fold, call 600, raise to 800"


def test_on_an_open_pair_half_is_measured_against_the_small_bet():
    hand = deal(line=f"{LIMPED}, bet 200, raise 300", short={0: 90 + 300})
    assert turn(hand) == "seat 1: fold, call 300, raise to 500, raise to 700"


def test_once_only_big_raises_remain_half_is_measured_against_the_big_bet():
    hand = deal(line=f"{LIMPED}, bet 400, raise 550", short={0: 90 + 550})
    assert turn(hand) == "seat 1: fold, call 550, raise to 800"


def test_an_all_in_between_the_two_sizes_leaves_both_on_offer():
    hand = deal(line=LIMPED, short={2: 90 + 399})
    assert turn(hand) == "seat 2: fold, check, bet 200, bet 399"
    assert turn(play(hand, "bet 399")) == "seat 0: fold, call 399, raise to 599, raise to 799"

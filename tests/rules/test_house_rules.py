import pytest

from doorcard import HouseRules
from tests.rules.table import DEAL_A, LIMPED, deal, play, turn


def raises_allowed(hand):
    """After the round's bet, giving up at 300."""
    raises = 0
    while raises < 300 and hand.legal_actions[-1].kind == "raise":
        hand.play("raise")
        raises += 1
    return raises


@pytest.mark.parametrize(
    ("preset", "rules"),
    [
        ("online", HouseRules(max_raises=3, heads_up_uncapped=False, open_pair=True, odd_chips="button")),
        ("live", HouseRules(max_raises=4, heads_up_uncapped=True, open_pair=True, odd_chips="suit")),
        ("tournament", HouseRules(max_raises=4, heads_up_uncapped=False, open_pair=False, odd_chips="suit")),
    ],
)
def test_the_presets(preset, rules):
    assert deal(rules=preset).rules == rules


def test_the_default_is_online():
    assert deal().rules == HouseRules() == HouseRules.preset("online")


@pytest.mark.parametrize(
    ("rules", "raises"),
    [
        ("online", 3),
        ("live", 4),
        ("tournament", 4),
        (HouseRules(max_raises=0), 0),
        (HouseRules(max_raises=9), 9),
    ],
)
def test_raises_after_the_bet(rules, raises):
    assert raises_allowed(deal(line="bring_in, complete", rules=rules)) == raises


@pytest.mark.parametrize(("rules", "raises"), [("online", 3), ("live", 300), ("tournament", 4)])
def test_only_live_rules_lift_the_cap_heads_up(rules, raises):
    hand = deal(cards=DEAL_A[:2], line="complete", rules=rules, short={0: 10**6, 1: 10**6})
    assert raises_allowed(hand) == raises
    assert play(hand, "call").view(None).pot == 2 * (40 + 200 + 200 * raises)


def test_a_round_that_only_becomes_heads_up_stays_capped_but_the_next_does_not():
    hand = deal(line="complete, fold", rules="live", short={0: 10**6, 1: 10**6})
    assert raises_allowed(hand) == 4
    assert raises_allowed(play(hand, "call, bet")) == 300


def test_an_all_in_third_player_leaves_the_round_heads_up():
    assert raises_allowed(deal(line="complete", rules="live", short={0: 10**6, 1: 10**6, 2: 40})) == 300


@pytest.mark.parametrize(
    ("rules", "bets"),
    [("live", "bet 200, bet 400"), ("tournament", "bet 200"), (HouseRules(open_pair=False), "bet 200")],
)
def test_whether_an_open_pair_allows_the_big_bet(rules, bets):
    assert turn(deal(line=LIMPED, rules=rules)) == f"seat 2: fold, check, {bets}"

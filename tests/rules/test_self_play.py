from random import Random

import numpy as np
import pytest

from doorcard import Hand, self_play
from tests.rules.table import GAMES, PRESETS, STAKES


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("rules", PRESETS)
def test_chips_are_conserved_at_every_seat_count(game, rules):
    for seats in range(2, 9):
        stacks = [4000, 333, 1, 40, 91, 777, 2500, 160][:seats]
        final = self_play(game, STAKES, stacks, 1500, rules=rules, seed=seats)
        assert final.shape == (1500, seats)
        assert final.min() >= 0
        assert (final.sum(axis=1) == sum(stacks)).all()
        assert (final.max(axis=0) <= [np.minimum(stacks, stack).sum() for stack in stacks]).all()


def test_a_seed_repeats_the_play():
    def run(seed):
        return self_play("stud", STAKES, [4000] * 3, 600, seed=seed).tolist()

    assert run(1) == run(1) != run(2)
    assert run(None) != run(None)


def test_no_seat_has_an_edge():
    winnings = self_play("stud8", STAKES, [4000] * 6, 30_000, seed=1) - 4000
    assert (abs(winnings.mean(axis=0)) < 4 * winnings.std(axis=0) / 30_000**0.5).all()


def test_the_swings_match_the_same_random_play_through_hand():
    random, swings = Random(1), []
    for seed in range(4000):
        hand = Hand("stud", STAKES, [4000] * 3, seed=seed)
        while not hand.is_over:
            actions = hand.legal_actions
            free = any(action.kind == "check" for action in actions)
            hand.play(random.choice(actions[1:] if free else actions))
        swings.append(max(hand.stacks) - 4000)
    theirs = self_play("stud", STAKES, [4000] * 3, 100_000, seed=1).max(axis=1) - 4000
    assert abs(np.mean(swings) - theirs.mean()) < 4 * np.std(swings) / len(swings) ** 0.5


def test_no_hands_give_no_rows():
    assert self_play("razz", STAKES, [4000] * 2, 0).shape == (0, 2)


@pytest.mark.parametrize(
    ("stacks", "hands", "cause"),
    [([4000] * 9, 1, "two to eight"), ([4000] * 2, -1, "at least 0"), ([4000] * 2, 10**12, "too large")],
)
def test_bad_input_is_refused(stacks, hands, cause):
    with pytest.raises(ValueError, match=cause):
        self_play("stud", STAKES, stacks, hands)

"""The batch, the PettingZoo environment and the arena, beside PokerKit, on one core.

Everyone picks evenly among the legal actions, but never folds when a check is free, which PokerKit refuses.
Our times include choosing the actions, the masks and the observations. PokerKit builds no observation.
"""

import random
import warnings
from functools import partial

import numpy as np
import pokerkit

from benchmarks.hands import PEERS, STACKS, STAKES
from benchmarks.pokerkit_program import play_at_random
from benchmarks.report import ByGame, race
from doorcard import HandBatch, arena, pettingzoo_env

BATCH, STEPS, EPISODES, MATCH, THEIRS = 2048, 200, 100, 600, 40


def at_random(seen, chances):
    """The legal actions have consecutive numbers."""
    first = seen.cost[:, HandBatch.STAY] == 0
    first |= ~seen.mask[:, HandBatch.FOLD]
    choices = 2 + seen.mask[:, HandBatch.WAGER] + seen.mask[:, HandBatch.BIG_WAGER] - first
    return first + (chances * choices).astype(np.int64)


def batch(game, seats):
    hands = HandBatch(game, BATCH, seats=seats, stakes=STAKES, stacks=STACKS[0])
    seen, chances = hands.observe(), np.random.default_rng()
    for _ in range(STEPS):
        seen = hands.step(at_random(seen, chances.random(BATCH))).observation
    return BATCH * STEPS


def environment(game, seats):
    env, actions = pettingzoo_env(game, seats=seats, stakes=STAKES, stacks=STACKS[0]), 0
    for _ in range(EPISODES):
        env.reset()
        for _ in env.agent_iter():
            seen, _, over, _, _ = env.last()
            legal = seen["action_mask"].nonzero()[0].tolist()
            # The costs of the four actions end the row.
            free = not seen["observation"][-3]
            env.step(None if over else random.choice(legal[free:]))
            actions += not over
    return actions


def match(game, seats):
    return arena(["random"] * seats, game, MATCH, stakes=STAKES, stacks=STACKS[0], workers=1).hands


def theirs(game, seats):
    """Returns the number of actions."""
    amounts = (getattr(STAKES, name) for name in STAKES.__slots__)
    table = PEERS[game](tuple(pokerkit.Automation), True, *amounts)
    return sum(play_at_random(table(STACKS[:seats], seats)) for _ in range(THEIRS))


def seconds_each(game, seats):
    """For each way to play, the seconds for each thing that it counts; then PokerKit's for a hand."""
    counts = {way: [] for way in (batch, environment, match, theirs)}

    def count(way):
        counts[way].append(way(game, seats))

    times = race(*(partial(count, way) for way in counts), rounds=3)
    each = [time / np.mean(counted[1:]) for time, counted in zip(times, counts.values(), strict=True)]
    return *each, times[-1] / THEIRS


def main():
    warnings.simplefilter("ignore")
    table = ByGame()
    for game in PEERS:
        for seats in (2, 6):
            stepped, episodic, matched, their_action, their_hand = seconds_each(game, seats)
            table.compare(f"{seats} seats, an action in a `HandBatch`", stepped, their_action, 500)
            table.compare(f"{seats} seats, an action in PettingZoo", episodic, their_action, 2)
            table.compare(f"{seats} seats, a hand in the arena", matched, their_hand, 2)
    table.show("at random", *PEERS)


if __name__ == "__main__":
    main()

"""Whole six-seat hands, beside PokerKit. Nobody folds when a check is free, which PokerKit refuses."""

import random
import warnings
from functools import partial

import pokerkit

from benchmarks.pokerkit_program import play_at_random
from benchmarks.report import ByGame, race
from doorcard import Hand, Stakes, self_play

STAKES, STACKS = Stakes(40, 50, 200, 400), [40_000] * 6
PEERS = {
    "stud": pokerkit.FixedLimitSevenCardStud,
    "stud8": pokerkit.FixedLimitSevenCardStudHighLowSplitEightOrBetter,
    "razz": pokerkit.FixedLimitRazz,
}
OURS, THEIRS, IN_KERNELS = 1000, 40, 100_000


def ours(game, at_random, with_views=False):
    for _ in range(OURS):
        hand = Hand(game, STAKES, STACKS)
        while not hand.is_over:
            legal = (hand.view(hand.to_act) if with_views else hand).legal_actions
            if at_random:
                hand.play(random.choice(legal[1:] if len(legal) > 1 and legal[1].kind == "check" else legal))
            else:
                hand.play(legal[legal[0].kind == "fold"])


def theirs(game, at_random):
    table = PEERS[game](
        tuple(pokerkit.Automation), True, *(getattr(STAKES, name) for name in STAKES.__slots__)
    )
    for _ in range(THEIRS):
        state = table(STACKS, len(STACKS))
        if at_random:
            play_at_random(state)
        while state.status:
            state.post_bring_in() if state.can_post_bring_in() else state.check_or_call()


def main():
    warnings.simplefilter("ignore")
    table = ByGame()
    for game in PEERS:
        calling, peer_calling, randomly, viewing, peer_randomly, kernels = race(
            partial(ours, game, False),
            partial(theirs, game, False),
            partial(ours, game, True),
            partial(ours, game, True, with_views=True),
            partial(theirs, game, True),
            partial(self_play, game, STAKES, STACKS, IN_KERNELS),
            rounds=3,
        )
        table.compare("`Hand`, calling down", calling / OURS, peer_calling / THEIRS, 20)
        table.compare("`Hand`, at random", randomly / OURS, peer_randomly / THEIRS, 20)
        table.compare("the same with a `View` each turn", viewing / OURS, peer_randomly / THEIRS, 2)
        table.compare("`self_play`", kernels / IN_KERNELS, peer_randomly / THEIRS, 1000)
    table.show("a hand", *PEERS)


if __name__ == "__main__":
    main()

"""Our bots, by name."""

from typing import Final

from doorcard.bots.novice import Novice
from doorcard.bots.player import PolicyBot
from doorcard.rules.setup import check_seed

BOTS: Final[dict[str, type[PolicyBot]]] = {"novice": Novice}


def bot(name: str, seed: int | None = None) -> PolicyBot:
    """One of our bots. With a seed it plays the same way every time.

    >>> from doorcard import Hand, Stakes
    >>> hand = Hand("stud", Stakes(40, 50, 200, 400), [4000, 4000], cards=["7s4h2d", "9c8c7c"])
    >>> print(bot("novice").act(hand.view(hand.to_act)))
    bring in 50
    """
    if not isinstance(name, str) or name not in BOTS:
        raise ValueError(f"There is no bot called {name!r}: choose {', '.join(map(repr, BOTS))}.")
    return BOTS[name](None if seed is None else check_seed(seed))

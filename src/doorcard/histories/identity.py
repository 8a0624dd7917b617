"""What makes two records the same hand."""

from hashlib import blake2b

from doorcard.histories.money import MAX_DECIMALS
from doorcard.histories.packing import letters_of
from doorcard.histories.record import HandHistory


def identity(hand: HandHistory) -> bytes:
    """Sixteen bytes that are the same for one hand, whoever saw it and whichever format has carried it."""
    unit = 10 ** (MAX_DECIMALS - hand.decimals)
    seats = sorted(
        [
            (player.stack * unit * player.stack_known, paid * unit, letters_of(player.cards[2:6]))
            for player, paid in zip(hand.players, hand.paid, strict=True)
        ]
    )
    return blake2b(repr((hand_number(hand.id), hand.game, seats)).encode(), digest_size=16).digest()


def hand_number(name: str) -> str:
    """A hand's name if that is a number, and otherwise a number made from it.

    >>> hand_number("85"), hand_number("the last hand").isdigit()
    ('85', True)
    """
    if name.isascii() and name.isdigit():
        return name
    return str(int.from_bytes(blake2b(name.encode(errors="replace"), digest_size=6).digest()))

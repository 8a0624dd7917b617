"""The `actions` of a PHH hand, and its amounts."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any, Final, TypeAlias

from doorcard.cards.card import Card
from doorcard.histories.draft import CARDS, Damaged, quoted, with_shown
from doorcard.histories.limits import MAX_AMOUNT
from doorcard.histories.memory import Memory
from doorcard.histories.messages import Message
from doorcard.histories.money import MAX_DECIMALS
from doorcard.histories.moves import HIGHEST_BET, SEAT_UNIT, STREET_UNIT, TOTAL_UNIT, UNSTATED
from doorcard.histories.record import Reveal
from doorcard.rules.actions import BRING_IN, CALL, FOLD, RAISE
from doorcard.rules.games import MAX_SEATS
from doorcard.rules.stakes import MAX_CHIPS
from doorcard.rules.state import ANTES, LAST_CARD, SEVENTH

Amount: TypeAlias = int | Decimal

_PLAIN_MOVES: Final = {
    "f": FOLD,
    "cc": CALL + HIGHEST_BET * TOTAL_UNIT,
    "pb": BRING_IN + UNSTATED * TOTAL_UNIT,
}
_PLAYERS: Final = {f"p{at + 1}": at for at in range(MAX_SEATS)}
_NUMBER: Final = re.compile(r"[0-9]{1,16}(\.[0-9]{1,30})?")


def as_amount(value: object) -> Amount | None:
    """None if it is no amount. A TOML float's shortest digits are those written, up to `MAX_CHIPS`.

    >>> as_amount(0.1), as_amount(9999999999999.99), as_amount(-1)
    (Decimal('0.1'), Decimal('9999999999999.99'), None)
    """
    if type(value) is int:
        return value if 0 <= value <= MAX_AMOUNT else None
    return Decimal(repr(value)) if type(value) is float and 0 <= value <= MAX_CHIPS else None


def places_of(amounts: Iterable[Amount]) -> int:
    """The decimal places that hold these amounts. More than any money has are a float's noise."""
    places = 0
    for amount in amounts:
        if type(amount) is Decimal and amount.is_finite():
            if (written := -int(amount.as_tuple().exponent)) > MAX_DECIMALS:
                written = -int(round(amount, MAX_DECIMALS).normalize().as_tuple().exponent)
            places = max(places, written)
    return places


def chips_of(amount: Amount, decimals: int) -> int:
    chips: int = round(amount * 10**decimals)
    if chips > MAX_CHIPS:
        raise Damaged(Message("amount_too_high", limit=MAX_CHIPS), field="variant")
    return chips


class Course:
    """What the actions deal, show and bet. `order` gives each seat's place in the file's lists."""

    def __init__(self, actions: object, order: list[int], names: list[str]) -> None:
        if not isinstance(actions, list):
            raise Damaged(Message("no_actions"))
        self.cards: list[list[Card | None]] = [[] for _ in order]
        self.community: Card | None = None
        self.street = ANTES
        self.reveals: list[Reveal] = []
        self._names = names
        self._moves: list[int] = []
        #: By their place among the moves, to which they are added once the smallest chip is known.
        self.wagers: dict[int, Amount] = {}
        seats = list(map(order.index, range(len(order))))
        for action in actions:
            try:
                verb, at, detail = _STEPS[action]
                seat = seats[at]
            except (AttributeError, TypeError):
                raise Damaged(Message("no_actions")) from None
            except LookupError:
                raise Damaged(Message("not_an_action", text=quoted(action))) from None
            if verb == "move":
                self._moves.append(detail + seat * SEAT_UNIT + self.street * STREET_UNIT)
            elif verb == "deal":
                held = self.cards[seat]
                held += detail
                if self.street < len(held):
                    self.street = min(len(held), SEVENTH)
            elif verb == "wager":
                self.wagers[len(self._moves)] = detail
                self._moves.append(RAISE + seat * SEAT_UNIT + self.street * STREET_UNIT)
            elif verb == "show":
                self._show(seat, list(detail or self.cards[seat]))
            elif verb == "muck":
                self.reveal(seat, False)
            elif verb == "community":
                if self.street != LAST_CARD:
                    raise Damaged(Message("early_community"))
                self.street, self.community = SEVENTH, detail

    def moves(self, chips: Callable[[Amount], int]) -> list[int]:
        moves = self._moves.copy()
        for at, amount in self.wagers.items():
            moves[at] += min(chips(amount), MAX_CHIPS + 1) * TOTAL_UNIT
        return moves

    def _show(self, seat: int, shown: list[Card | None]) -> None:
        if self.community in shown[LAST_CARD:] and self.community:
            shown = shown[:LAST_CARD]
        self.cards[seat] = with_shown(self.cards[seat], shown, self._names[seat])
        if all(shown):
            self.reveal(seat, True)

    def reveal(self, seat: int, shown: bool) -> None:
        if (seat, True) not in self.reveals and (seat, shown) not in self.reveals:
            self.reveals.append(Reveal(seat, shown))


def _step(action: str) -> tuple[str, int, Any]:
    """What an action does, to which of the file's players, and with what."""
    match action.partition("#")[0].split():
        case ["d", "dh", player, cards]:
            return "deal", _PLAYERS[player], _cards(cards)
        case [player, verb] if verb != "sm":
            return "move", _PLAYERS[player], _PLAIN_MOVES[verb]
        case [player, "cbr", amount] if _NUMBER.fullmatch(amount):
            return "wager", _PLAYERS[player], Decimal(amount) if "." in amount else int(amount)
        case [player, "sm"]:
            return "muck", _PLAYERS[player], None
        case [player, "sm", cards]:
            return "show", _PLAYERS[player], None if cards == "-" else _cards(cards)
        case ["d", "db", card]:
            return "community", 0, CARDS[card]
        case []:
            return "nothing", 0, None
    raise LookupError


_STEPS: Final = Memory(_step)


def _cards(text: str) -> tuple[Card | None, ...]:
    return tuple([CARDS[text[at : at + 2]] for at in range(0, len(text), 2)])

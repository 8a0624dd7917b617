"""What one seat can see. Only this leaves the dealer."""

from dataclasses import dataclass
from typing import NamedTuple

from doorcard.cards.card import Card
from doorcard.rules.actions import Action
from doorcard.rules.display import as_html, as_text
from doorcard.rules.events import Event, Pot, Showed
from doorcard.rules.house import HouseRules
from doorcard.rules.setup import check_seat
from doorcard.rules.stakes import Stakes


class SeatView(NamedTuple):
    """One seat, as a viewer sees it.

    `cards` are in dealing order, None where hidden, and leave out the community card. A folded seat keeps
    its up cards here, since everyone saw them.
    """

    stack: int
    bet: int = 0
    paid: int = 0
    cards: tuple[Card | None, ...] = ()
    folded: bool = False
    all_in: bool = False
    shown: bool = False
    mucked: bool = False
    won: int = 0
    #: The last street on which the seat was dealt in.
    last_street: int = 0

    @property
    def board(self) -> tuple[Card, ...]:
        """The up cards, the door card first."""
        return tuple([card for card in self.cards[2:6] if card])

    @property
    def down(self) -> tuple[Card | None, ...]:
        """The first two cards, and the seventh."""
        return self.cards[:2] + self.cards[6:]

    def with_community(self, community: Card | None) -> tuple[Card | None, ...]:
        """The cards, and the community card if the seat was live when it came."""
        return (*self.cards, community) if community and self.last_street == 7 else self.cards


@dataclass(frozen=True, slots=True, repr=False)
class View:
    """A hand as `seat` sees it, or as a spectator does when `seat` is None.

    `legal_actions` is empty unless it is this seat's turn. `pot` counts the bets on this street; `pots`
    holds what has been gathered.

    >>> from doorcard import Hand, Stakes
    >>> view = Hand("stud", Stakes(40, 50, 200, 400), [4000, 4000], cards=["AsAh2d", "9c8c7c"]).view(0)
    >>> view.cards(1), view.pot
    ((None, None, Card('7c')), 80)
    """

    game: str
    stakes: Stakes
    rules: HouseRules
    button: int
    seat: int | None
    street: int
    to_act: int | None
    is_over: bool
    legal_actions: tuple[Action, ...]
    seats: tuple[SeatView, ...]
    community: Card | None
    pots: tuple[Pot, ...]
    events: tuple[Event, ...]

    @property
    def stacks(self) -> tuple[int, ...]:
        return tuple([seat.stack for seat in self.seats])

    @property
    def pot(self) -> int:
        return sum([pot.amount for pot in self.pots]) + sum([seat.bet for seat in self.seats])

    @property
    def shown(self) -> tuple[int, ...]:
        """The seats that have shown, in the order they did."""
        return tuple([event.seat for event in self.events if isinstance(event, Showed)])

    @property
    def call(self) -> int:
        """The total that stays in on this street. A short bring-in leaves the whole bring-in to call."""
        highest = max([seat.bet for seat in self.seats])
        return max(highest, self.stakes.bring_in) if highest and self.street == 3 else highest

    def cards(self, seat: int) -> tuple[Card | None, ...]:
        """A seat's cards in dealing order, None where hidden, a community card last."""
        return self.seats[check_seat(seat, len(self.seats))].with_community(self.community)

    def __repr__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self)

"""Whose door card brings in and whose board opens: rules 4 and 5."""

from doorcard.cards.five import card_order
from doorcard.cards.scoring import high_score, low_score
from doorcard.jit.bits import count_bits, narrow, wide
from doorcard.jit.kernels import kernel
from doorcard.rules.state import DOOR_CARD, NOBODY, SIXTH, State, next_seat


@kernel
def worst_door_card(state: State) -> int:
    worst_seat, worst = NOBODY, -100
    for seat in range(state.seats):
        order = card_order(state.cards[seat][DOOR_CARD], state.low_boards != 0)
        badness = order if state.low_boards else -order
        if badness > worst:
            worst_seat, worst = seat, badness
    return worst_seat


@kernel
def best_board(state: State) -> int:
    """The live seat with the best board; of equals, the first clockwise from the button."""
    size = narrow(min(state.street, SIXTH) - DOOR_CARD)
    best_seat, best, seat = NOBODY, -1, wide(state.button)
    for _ in range(count_bits(state.live)):
        seat = next_seat(state.live, seat)
        board = state.board[seat]
        score = low_score(board, size) if state.low_boards else high_score(board, size)
        if score > best:
            best_seat, best = seat, score
    return best_seat

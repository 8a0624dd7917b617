"""The course of a hand, from the antes to the payout."""

from doorcard.jit.bits import count_bits
from doorcard.jit.kernels import kernel
from doorcard.rules.betting import close_round, move_chips, next_to_act, open_round, pay
from doorcard.rules.dealing import deal_street
from doorcard.rules.pots import pay_pots
from doorcard.rules.showdown import score_hands, show_hands
from doorcard.rules.state import ANTES, NO_CARD, NOBODY, SEVENTH, State


@kernel
def begin(state: State) -> None:
    """Ante and deal, on a record that holds its game, stacks and shuffled deck and is otherwise zero."""
    state.live = state.with_chips = (1 << state.seats) - 1
    state.street, state.to_act, state.community = ANTES, NOBODY, NO_CARD
    for seat in range(state.seats):
        pay(state, seat, min(state.ante, state.stack[seat]))
    _deal_on(state)


@kernel
def act(state: State, kind: int, to: int) -> None:
    """Play an action for the player whose turn it is, and go on to the next turn or the end."""
    move_chips(state, state.to_act, kind, to)
    state.to_act = next_to_act(state, state.to_act)
    if state.to_act == NOBODY:
        _deal_on(state)


@kernel
def _deal_on(state: State) -> None:
    while state.to_act == NOBODY:
        close_round(state)
        if count_bits(state.live) == 1:
            break
        if state.street == SEVENTH:
            score_hands(state)
        no_more_betting = state.street == SEVENTH or count_bits(state.with_chips) < 2
        if no_more_betting and state.street > ANTES and not state.shown:
            show_hands(state)
        if state.street == SEVENTH:
            break
        deal_street(state)
        open_round(state)
    if state.to_act == NOBODY:
        pay_pots(state)

"""The result that a file states, beside the one that our rules reach."""

from collections.abc import Iterable
from itertools import compress
from math import gcd
from operator import add
from typing import Final, Literal

from doorcard.histories.allowance import highest_rake, is_explained
from doorcard.histories.draft import Draft
from doorcard.histories.messages import Message
from doorcard.histories.money import as_text
from doorcard.histories.record import Payout
from doorcard.histories.replay import UNKNOWN_HAND, Replay

_HALVES: Final[tuple[Literal["high", "low"], ...]] = ("high", "low")


def stated_result(
    draft: Draft, ours: Replay, differences: list[Message], notes: list[Message]
) -> tuple[list[int], int]:
    """What the file pays each seat, without returned bets, and its rake."""
    pot, won, is_said_twice = sum(ours.paid), draft.won, False
    if draft.final_stacks:
        by_stacks = [
            (won or ours.won)[seat] if final is None else final - draft.players[seat].stack + ours.paid[seat]
            for seat, final in enumerate(draft.final_stacks)
        ]
        if won and any(
            stated - by_stacks[seat] not in (0, ours.returned[seat]) for seat, stated in enumerate(won)
        ):
            differences.append(Message("stacks"))
        elif won:
            is_said_twice = None not in compress(draft.final_stacks, won)
        won = by_stacks
    if won is None:
        notes.append(Message("no_result"))
        return ours.won, 0

    if not draft.final_stacks:
        won = _without_returns(draft, ours, won, differences)
    if draft.rake is not None:
        _check_the_summary(draft, ours, differences)
        return won, draft.rake
    if 0 < (short := pot - sum(won)) <= highest_rake(pot) and not draft.labels.get("tournament"):
        # PHH's amounts are after rake, so one that is given only once may as well be mistyped.
        notes.append(Message("rake" if is_said_twice else "short", amount=as_text(short, draft.decimals)))
        return won, short if is_said_twice else 0
    return won, 0


def _without_returns(draft: Draft, ours: Replay, won: list[int], differences: list[Message]) -> list[int]:
    pot, decimals = sum(ours.paid), draft.decimals
    # Some files leave an unmatched bet in the pot, to be won back, and some return it without a word.
    stated_pot, returned = draft.pot, draft.returned or [0] * len(won)
    if returned == ours.returned and stated_pot == pot:
        return won
    kept = [back - stated for back, stated in zip(ours.returned, returned, strict=True)]
    left_in = stated_pot == pot + sum(kept) if stated_pot is not None else sum(won) > pot
    if left_in and any(kept) and all(0 <= back <= amount for back, amount in zip(kept, won, strict=True)):
        won, stated_pot = [amount - back for amount, back in zip(won, kept, strict=True)], pot
    elif any(returned) and any(stated and back for stated, back in zip(returned, kept, strict=True)):
        differences.append(
            Message("returns", theirs=_named(draft, returned), ours=_named(draft, ours.returned))
        )
    if stated_pot is not None and stated_pot != pot:
        theirs, own = as_text(stated_pot, decimals), as_text(pot, decimals)
        differences.append(Message("pot", theirs=theirs, ours=own))
    return won


def _check_the_summary(draft: Draft, ours: Replay, differences: list[Message]) -> None:
    decimals = draft.decimals
    if draft.rake and draft.rake > highest_rake(sum(ours.paid)):
        differences.append(Message("high_rake", amount=as_text(draft.rake, decimals)))
    elif draft.rake and draft.labels.get("tournament"):
        differences.append(Message("tournament_rake", amount=as_text(draft.rake, decimals)))
    if len(draft.pots) == len(ours.pots) > 1 and not _pots_agree(draft, [chips for chips, _, _ in ours.pots]):
        theirs = [as_text(chips, decimals) for chips in draft.pots]
        own = [as_text(chips, decimals) for chips, _, _ in ours.pots]
        differences.append(Message("side_pots", theirs=theirs, ours=own))
    for seat, amount in draft.won_again.items():
        if draft.won and amount != draft.won[seat]:
            name, collected = draft.players[seat].name, as_text(draft.won[seat], decimals)
            differences.append(
                Message("summary", name=name, amount=collected, stated=as_text(amount, decimals))
            )


def _pots_agree(draft: Draft, ours: list[int]) -> bool:
    """Sites list side pots in either order."""
    stated = [draft.pots[0], *sorted(draft.pots[1:])]
    taken = [own - theirs for own, theirs in zip([ours[0], *sorted(ours[1:])], stated, strict=True)]
    return min(taken) >= 0 and sum(taken) in (0, draft.rake)


def compare_winners(
    draft: Draft, ours: Replay, won: list[int], rake: int, differences: list[Message], notes: list[Message]
) -> bool:
    unknown, guessed = 0, False
    for half in ours.scores:
        if UNKNOWN_HAND in half:
            unknown = ours.live & sum([1 << seat for seat, score in enumerate(half) if score == UNKNOWN_HAND])
            guessed = any(((highs | lows) & unknown).bit_count() > 1 for _, highs, lows in ours.pots)
    if not guessed:
        if (won == ours.won and not rake) or _is_explained(draft, ours, won, rake, 1):
            if won != ours.won and not rake:
                notes.append(Message("odd_chip"))
            return True
        chip = gcd(draft.stakes.bring_in, rake, *won, *ours.paid, *[player.stack for player in draft.players])
        if chip > 1 and _is_explained(draft, ours, won, rake, chip):
            notes.append(Message("smallest_chip", amount=as_text(chip, draft.decimals)))
            return True
    hidden = [
        player.name
        for seat, player in enumerate(draft.players)
        if unknown >> seat & 1 and (guessed or won[seat] > ours.won[seat])
    ]
    if hidden:
        names = Message("and", first=hidden[:-1], last=hidden[-1]) if hidden[1:] else hidden[0]
        differences.append(Message("hidden", names=names))
    elif draft.final_stacks and min(won) < 0:
        starts = [player.stack - paid for player, paid in zip(draft.players, ours.paid, strict=True)]
        theirs, own = _named(draft, map(add, starts, won)), _named(draft, map(add, starts, ours.won))
        differences.append(Message("leaves", theirs=theirs, ours=own))
    else:
        theirs, own, amount = _named(draft, won), _named(draft, ours.won), as_text(rake, draft.decimals)
        differences.append(Message("pays_raked" if rake else "pays", theirs=theirs, ours=own, amount=amount))
    return False


def _named(draft: Draft, amounts: Iterable[int]) -> list[str]:
    paid = zip(draft.players, amounts, strict=True)
    return [f"{who.name} {as_text(n, draft.decimals)}" for who, n in paid if n] or [Message("nothing")]


def _is_explained(draft: Draft, ours: Replay, won: list[int], rake: int, chip: int) -> bool:
    """A file that gives each pot after rake leaves no doubt about whose winnings bear it."""
    if not is_explained(ours.pots, won, rake, chip):
        return False
    if not (rake and len(draft.pots) == len(ours.pots) > 1 and sum(draft.pots) + rake == sum(ours.paid)):
        return True
    main, *sides = draft.pots
    return any(
        is_explained([(chips, *pot[1:]) for chips, pot in zip(stated, ours.pots, strict=True)], won, 0, chip)
        for stated in ([main, *sides], [main, *reversed(sides)])
    )


def check_claims(draft: Draft, ours: Replay, differences: list[Message]) -> None:
    """Equal halves or pots can go to the wrong players with every total right."""
    for seat, part in draft.claims:
        if part in _HALVES:
            winners = [pot[1 + (part == "low")] for pot in ours.pots]
        elif len(draft.pots) == len(ours.pots) > 1:
            pots = ours.pots[:1] if part == "main" else ours.pots[1:]
            winners = [highs | lows for _, highs, lows in pots]
        else:
            continue
        if not any(seats >> seat & 1 for seats in winners):
            differences.append(Message("claim", name=draft.players[seat].name, part=Message(f"part.{part}")))


def by_pot(draft: Draft, ours: Replay, won: list[int]) -> list[Payout]:
    """Each winner's total in the file, spread over the pots and halves that we pay them."""
    if ours.live.bit_count() == len(ours.pots) == 1:
        return [Payout(seat, amount, 0, None) for seat, amount in enumerate(won) if amount]
    shares, scores = ours.record["won"][0, : len(ours.pots)].tolist(), ours.scores
    left, gross, payouts = list(won), list(ours.won), []
    clockwise = [*range(draft.button + 1, len(won)), *range(draft.button + 1)]
    winners = [seat for seat in clockwise if won[seat]]
    for pot in reversed(range(len(ours.pots))):
        for half, name in enumerate(_HALVES):
            for seat in winners:
                if ours.pots[pot][1 + half] >> seat & 1:
                    share = shares[pot][half][seat]
                    amount = left[seat] * share // gross[seat] if gross[seat] else left[seat]
                    left[seat] -= amount
                    gross[seat] -= share
                    if amount:
                        compared = scores[half][seat] > UNKNOWN_HAND
                        payouts.append(Payout(seat, amount, pot, name if compared else None))
    return payouts

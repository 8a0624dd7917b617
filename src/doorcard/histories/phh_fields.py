"""The fields of a PHH hand, as a draft."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, time, tzinfo
from decimal import Decimal
from functools import partial
from math import inf
from typing import Any, Final, TypeVar
from zoneinfo import ZoneInfo

from doorcard.histories.clock import ZONES
from doorcard.histories.draft import Damaged, Draft, distinct_names, stakes_of
from doorcard.histories.limits import MAX_AMOUNT
from doorcard.histories.messages import Message
from doorcard.histories.money import CURRENCIES, MAX_DECIMALS
from doorcard.histories.packing import hand_number
from doorcard.histories.phh_actions import Amount, Course, as_amount, chips_of, places_of
from doorcard.histories.record import Player
from doorcard.rules import games
from doorcard.rules.games import MAX_SEATS, MIN_SEATS
from doorcard.rules.stakes import MAX_CHIPS

_CODES: Final = {"stud": "F7S", "stud8": "F7S/8", "razz": "FR"}
#: A game that PHH has no code for goes by our name for it.
VARIANTS: Final = {game: _CODES.get(game, game) for game in games.GAMES}
GAMES: Final = {variant: game for game, variant in VARIANTS.items()}
#: An unknown stack stands in as this many big bets.
_DEEP: Final = 1000
_UNKNOWN: Final = Decimal("inf")

_Value = TypeVar("_Value")


def draft_of(fields: dict[str, Any]) -> Draft:
    stacks = fields.get("starting_stacks")
    if not isinstance(stacks, list) or not MIN_SEATS <= len(stacks) <= MAX_SEATS:
        raise Damaged(Message("stack_count"), field="starting_stacks")
    count = len(stacks)
    places, order = _seating(fields, count)
    given = _list(fields, "players", str, count) or [""] * count
    names = distinct_names([given[at] or f"p{at + 1}" for at in order])
    course = Course(fields.get("actions"), order, names)

    start = order[0]
    stacks = _amounts(fields, "starting_stacks", count, start)
    # Heads-up, PHH lists the antes the other way round.
    antes = _amounts(fields, "antes", count, 1 - start if count == 2 else start)
    finals = _amounts(fields, "finishing_stacks", count, start) if "finishing_stacks" in fields else []
    won = _amounts(fields, "winnings", count, start) if "winnings" in fields else []
    bets = _amount(fields, "bring_in"), _amount(fields, "small_bet"), _amount(fields, "big_bet")
    rake = _amount(fields, "_rake") if "_rake" in fields else None
    decimals = places_of([*stacks, *antes, *bets, rake or 0, *course.wagers.values()])
    finer = places_of([*finals, *won])
    if decimals or finer:
        # TOML drops the zeros at the end of a number, and money has cents unless we have said otherwise.
        stated = fields.get("_decimals")
        decimals = max(decimals, stated if type(stated) is int and 0 < stated <= MAX_DECIMALS else 2)
    if finer <= decimals + 2:
        decimals = max(decimals, finer)
    else:
        # PokerKit splits a pot in three to 28 places.
        finals, won = _rounded(finals, decimals), _rounded(won, decimals)
    chips: Callable[[Amount], int] = partial(chips_of, decimals=decimals) if decimals else round

    stakes = stakes_of(chips(max(antes)), *map(chips, bets))
    players = []
    for seat, name in enumerate(names):
        known = stacks[seat] is not _UNKNOWN
        stack = chips(stacks[seat]) if known else min(_DEEP * stakes.big_bet + stakes.ante, MAX_CHIPS)
        ante = ante if (ante := chips(antes[seat])) < stack else stack
        players.append(Player(name, places[seat], stack, ante, tuple(course.cards[seat]), known))
    for number in _get(fields, "_shown_by_choice", list, []):
        if number in range(1, count + 1) and all(course.cards[seat := order.index(number - 1)]):
            course.reveal(seat, True)
    final_stacks = [
        None if last is _UNKNOWN or first is _UNKNOWN else chips(last)
        for last, first in zip(finals, stacks, strict=False)
    ]
    trimmed = len(set(antes)) == 1 and fields.get("ante_trimming_status") is True
    moves = course.moves(chips)
    return Draft(
        game=GAMES[fields["variant"]],
        stakes=stakes,
        players=players,
        button=order.index(count - 1),
        moves=moves,
        street=course.street,
        reveals=course.reveals,
        community=course.community,
        dead_antes=not trimmed and len({player.ante for player in players}) > 1,
        decimals=decimals,
        won=list(map(chips, won)) or None,
        final_stacks=final_stacks if set(final_stacks) - {None} else None,
        rake=None if rake is None else chips(rake),
        labels=_labels(fields, order, players, moves),
    )


def _seating(fields: dict[str, Any], count: int) -> tuple[list[int], list[int]]:
    """Each seat's number, and its place in PHH's lists, which start from the dealer's left."""
    if numbers := _list(fields, "seats", int, count):
        start = numbers.index(min(numbers))
        places = numbers[start:] + numbers[:start]
        if places == sorted({place for place in places if 0 < place < 100}):
            return places, [*range(start, count), *range(start)]
    return list(range(1, count + 1)), list(range(count))


def _labels(fields: dict[str, Any], order: list[int], players: list[Player], moves: object) -> dict[str, Any]:
    symbol = _label(fields, "currency_symbol")
    hero, when = _get(fields, "_hero", int, 0) - 1, _time(fields)
    return {
        # An id goes with the hand to anyone, and one made from down cards would give them away to a search.
        "id": _label(fields, "hand")
        or hand_number(repr((moves, [(*player[:3], player.cards[2:6]) for player in players], when))),
        "site": _label(fields, "venue"),
        "time": when,
        "table": _label(fields, "table"),
        "tournament": _label(fields, "_tournament") or _tournament(fields),
        "currency": _label(fields, "currency") or CURRENCIES.get(symbol, symbol),
        "hero": order.index(hero) if hero in order else None,
        "imported": True,
    }


def _amount(fields: dict[str, Any], key: str) -> Amount:
    if (amount := as_amount(fields.get(key))) is None:
        raise _not_an_amount(fields, key)
    return amount


def _not_an_amount(fields: dict[str, Any], key: str) -> Damaged:
    if key not in fields:
        return Damaged(Message("no_field", field=key), field="variant")
    return Damaged(Message("field_amount", field=key, limit=MAX_CHIPS), field=key)


def _amounts(fields: dict[str, Any], key: str, count: int, start: int) -> list[Amount]:
    """By seat, where the first seat is at `start` in the file's list."""
    amounts, may_be_unknown = fields.get(key), key.endswith("stacks")
    if amounts is None:
        raise _not_an_amount(fields, key)
    if not isinstance(amounts, list) or len(amounts) != count:
        raise Damaged(Message("amount_count", field=key, count=count), field=key)
    amounts = amounts[start:] + amounts[:start] if start else amounts
    for amount in amounts:
        if type(amount) is not int or not 0 <= amount <= MAX_AMOUNT:
            break
    else:
        return amounts
    read = [_UNKNOWN if may_be_unknown and amount == inf else as_amount(amount) for amount in amounts]
    if None in read:
        raise _not_an_amount(fields, key)
    return [amount or 0 for amount in read]


def _rounded(amounts: list[Amount], decimals: int) -> list[Amount]:
    """Rounding the running total keeps the sum."""
    rounded: list[Amount] = []
    exact = so_far = Decimal(0)
    for amount in amounts:
        if amount is not _UNKNOWN:
            exact += amount
            amount = round(exact, decimals) - so_far
            so_far += amount
        rounded.append(amount)
    return rounded


def _list(fields: dict[str, Any], key: str, kind: type[_Value], count: int) -> list[_Value]:
    if (values := fields.get(key, [])) == []:
        return []
    if not (isinstance(values, list) and list(map(type, values)) == [kind] * count):
        raise Damaged(Message("entry_count", field=key, count=count), field=key)
    return values


def _get(fields: dict[str, Any], key: str, kind: type[_Value], default: _Value) -> _Value:
    return value if isinstance(value := fields.get(key), kind) else default


def _label(fields: dict[str, Any], key: str) -> str:
    if type(value := fields.get(key, "")) is str:
        return value
    return str(value) if isinstance(value, int) and abs(value) < 1 << 64 else ""


def _tournament(fields: dict[str, Any]) -> str:
    """PHH has no field for it, but a level is a tournament's, and so is an event played without money."""
    for_money = "currency" in fields or "currency_symbol" in fields
    event = _label(fields, "event")
    if "level" in fields:
        return event or "tournament"
    return "" if for_money else event


def _time(fields: dict[str, Any]) -> datetime | None:
    """A date or a zone that makes no sense is no reason to lose the hand."""
    zone: tzinfo = UTC
    if name := _label(fields, "time_zone") or ZONES.get(_label(fields, "time_zone_abbreviation")):
        with suppress(KeyError, ValueError, OSError):
            zone = ZoneInfo(name)
    try:
        day = date(fields["year"], fields["month"], fields["day"])
        return datetime.combine(day, _get(fields, "time", time, time.min), zone).astimezone(UTC)
    except (KeyError, TypeError, ValueError, OverflowError):
        return None

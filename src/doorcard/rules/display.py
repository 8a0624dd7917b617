"""A hand as text for a terminal, and as HTML for a notebook."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from doorcard.cards.card import SUIT_SYMBOLS, Card
from doorcard.rules.events import Won
from doorcard.rules.games import GAMES

if TYPE_CHECKING:
    from doorcard.rules.view import View

_STREETS = {3: "Third", 4: "Fourth", 5: "Fifth", 6: "Sixth", 7: "Seventh"}
_COLUMNS = ("seat", "stack", "bet", "down", "up", "")
_CARD_STYLE = (
    "display:inline-block;width:2.1em;margin-right:3px;border-radius:5px;"
    "font:700 15px/2.7 system-ui,sans-serif;text-align:center;"
)
_CELL_STYLE = "padding:3px 10px;border:0;color:inherit;background:#12483b;"


def as_text(view: "View") -> str:
    def write(cards: Iterable[Card | None]) -> str:
        return " ".join(str(card or "??") for card in cards)

    rows = [_COLUMNS]
    for number, seat in enumerate(view.seats):
        chips = (str(number), str(seat.stack), str(seat.bet or ""))
        rows.append((*chips, write(seat.down), write(seat.board), _status(view, number)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = [
        "{:>{}}  {:>{}}  {:>{}}  {:{}}  {:{}}  {:{}}".format(*_interleave(row, widths)).rstrip()
        for row in rows
    ]
    community = [f"Community card: {view.community}"] if view.community else []
    return "\n".join([*_heading(view), *table, *community])


def as_html(view: "View") -> str:
    def row(cells: Iterable[object], style: str) -> str:
        aligned = zip(cells, ("right", "right", "right", "left", "left", "left"), strict=True)
        drawn = (f'<td style="{_CELL_STYLE}{style}text-align:{side}">{cell}</td>' for cell, side in aligned)
        return f"<tr>{''.join(drawn)}</tr>"

    rows = [row(_COLUMNS, "color:#b5d6ca;")]
    for number, seat in enumerate(view.seats):
        down, up = "".join(map(_draw, seat.down)), "".join(map(_draw, seat.board))
        cells = (number, seat.stack, seat.bet or "", down, up, _status(view, number))
        rows.append(row(cells, "filter:opacity(.5);" if seat.folded else ""))
    title, situation = _heading(view)
    community = f"<div>Community card: {_draw(view.community)}</div>" if view.community else ""
    return (
        '<div style="display:inline-block;padding:14px 18px;border-radius:14px;background:#12483b;'
        f'color:#f5f1e6;font:14px/1.5 system-ui,sans-serif"><b>{title}</b><br>{situation}'
        f'<table style="border-collapse:collapse;color:inherit;font:inherit">'
        f"{''.join(rows)}</table>{community}</div>"
    )


def _interleave(cells: Iterable[str], widths: Iterable[int]) -> list[str | int]:
    return [part for pair in zip(cells, widths, strict=True) for part in pair]


def _heading(view: "View") -> tuple[str, str]:
    street = f"{_STREETS[view.street]} street"
    situation = f"{street}, hand over" if view.is_over else f"{street}, pot {view.pot}"
    return f"{GAMES[view.game].title} {view.stakes}", situation


def _status(view: "View", number: int) -> str:
    seat = view.seats[number]
    wins = [event for event in view.events if isinstance(event, Won) and event.seat == number]
    hands = " and ".join(dict.fromkeys(str(win.ranking) for win in wins if win.ranking))
    notes = {
        "button": number == view.button,
        "to act": number == view.to_act,
        "folded": seat.folded,
        "mucked": seat.mucked,
        "all-in": seat.all_in,
        f"wins {seat.won}" + (f" with {hands}" if hands else ""): bool(wins),
    }
    return ", ".join(note for note, applies in notes.items() if applies)


def _draw(card: Card | None) -> str:
    if card is None:
        return f'<span style="{_CARD_STYLE}background:#8c2f39" title="face down">&nbsp;</span>'
    colour = "#c2262e" if str(card)[1] in "dh" else "#16181d"
    face = str(card)[0].replace("T", "10") + SUIT_SYMBOLS[card.suit]
    return f'<span style="{_CARD_STYLE}background:#fff;color:{colour}" title="{card}">{face}</span>'

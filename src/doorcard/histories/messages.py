"""What reading has to say: English sentences that a page can say again in its own language."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, Final, Self, TypeAlias

#: The pages' own file, so that each sentence is worded once.
_ENGLISH: Final = Path(__file__).parents[1] / "web" / "static" / "locales" / "verdict" / "en.json"

#: What fills a gap: a file's own text, another `Message`, a count, or several with commas between.
Value: TypeAlias = str | int | Sequence[str]


class Message(str):
    """A sentence, or a part of one, that keeps its `code` and its `values`.

    >>> said = Message("yet_to_act", street=Message("street.4"), name="Ada")
    >>> said
    'On fourth street Ada has yet to act.'
    >>> as_data(said)["values"]
    {'street': {'code': 'street.4', 'values': {}}, 'name': 'Ada'}
    """

    code: str
    values: dict[str, Value]

    def __new__(cls, code: str, /, **values: Value) -> Self:
        gaps = {gap: _as_text(value) for gap, value in values.items()}
        message = super().__new__(cls, _english()[f"verdict.{code}"].format_map(gaps))
        message.code, message.values = code, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Value]]:
        return (self.code,), self.values


def as_data(value: object) -> Any:
    """A message, or several, for JSON: as a store keeps it and a page is sent it."""
    if isinstance(value, Message):
        return {"code": value.code, "values": {gap: as_data(own) for gap, own in value.values.items()}}
    return list(map(as_data, value)) if isinstance(value, list | tuple) else value


def from_data(data: Any) -> Any:
    if isinstance(data, dict):
        return Message(data["code"], **{gap: from_data(own) for gap, own in data["values"].items()})
    return list(map(from_data, data)) if isinstance(data, list) else data


def _as_text(value: Value) -> str:
    return value if isinstance(value, str) else f"{value:,}" if isinstance(value, int) else ", ".join(value)


@cache
def _english() -> dict[str, str]:
    return dict(json.loads(_ENGLISH.read_bytes()))

"""`doorcard replay`."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from tempfile import SpooledTemporaryFile
from typing import IO, TYPE_CHECKING, Annotated

import typer

from doorcard.cli.failure import fail
from doorcard.cli.history_files import Files, with_progress
from doorcard.cli.printable import printable
from doorcard.cli.progress import progress_of

if TYPE_CHECKING:
    from doorcard.histories.reading import Outcome
    from doorcard.histories.record import HandHistory


def replay(
    files: Files,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Play hand histories through the rules, and check their pots and winners.

    Exits with 1 if a hand is damaged or does not verify, and with 2 if a file cannot be read.
    """
    counts: Counter[str] = Counter()
    unreadable: list[str] = []
    # The report waits for the progress line to end, on disk once it is long.
    with _spool() as hands, _spool() as skipped, _spool() as remarks:
        with progress_of("Replaying") as report:
            from doorcard.histories.reading import OtherGame, Skipped

            for outcome in _outcomes(files, report, unreadable):
                if isinstance(outcome, OtherGame):
                    counts["other"] += 1
                elif isinstance(outcome, Skipped):
                    print(printable(f"Skipped {outcome}"), file=remarks)
                    skipped.write(("," if counts["skipped"] else "") + "\n  " + json.dumps(outcome._asdict()))
                    counts["skipped"] += 1
                else:
                    if as_json:
                        hands.write(("," if counts["read"] else "") + "\n  " + _as_json(outcome))
                    if not (as_json and outcome.verified):
                        print(
                            *map(printable, _as_lines(outcome)), sep="\n", file=remarks if as_json else hands
                        )
                    counts.update(read=1, verified=outcome.verified)
        if len(unreadable) < len(files) or counts:
            _print(*(('{"hands": [', hands, '\n], "skipped": [', skipped, "\n]}\n") if as_json else (hands,)))
            _print(remarks, err=True)
            typer.echo(_tally(counts), err=as_json)
    if unreadable:
        fail("\n".join(map(printable, unreadable)))
    if counts["skipped"] or counts["verified"] < counts["read"]:
        raise typer.Exit(1)


def _outcomes(
    files: list[str], report: Callable[[float], None], unreadable: list[str]
) -> "Iterator[Outcome]":
    from doorcard.histories.reading import Unreadable, scan

    for file, within in with_progress(files, report):
        try:
            yield from scan(file, progress=within)
        except Unreadable as error:
            unreadable.append(str(error))


def _as_json(hand: "HandHistory") -> str:
    # The json module would write money through a float.
    winnings = ", ".join(f"{json.dumps(name)}: {amount:f}" for name, amount in hand.winnings.items())
    start = json.dumps({"id": hand.id, "game": hand.game, "verified": hand.verified})
    return f'{start[:-1]}, "winnings": {{{winnings}}}}}'


def _as_lines(hand: "HandHistory") -> list[str]:
    winners = ", ".join(f"{name} wins {amount:f}" for name, amount in hand.winnings.items())
    verdict = "verified" if hand.verified else "NOT VERIFIED"
    return [
        f"Hand {hand.id}, {hand.game}, {verdict}: {winners or 'no winner'}",
        *(["  In {}, from line {}.".format(*hand.origin)] if hand.origin and not hand.verified else []),
        *[f"  {difference}" for difference in hand.verdict.differences],
        *[f"  Note: {note}" for note in hand.verdict.notes],
    ]


def _tally(counts: Counter[str]) -> str:
    read, verified = counts["read"], counts["verified"]
    others = {
        "not verified": read - verified,
        "skipped": counts["skipped"],
        "of other games": counts["other"],
    }
    parts = [f"{verified:,} verified", *[f"{count:,} {what}" for what, count in others.items() if count]]
    total = verified + sum(others.values())
    return f"{total:,} hand{'' if total == 1 else 's'}: {', '.join(parts)}."


def _spool() -> IO[str]:
    return SpooledTemporaryFile(1 << 22, "w+", encoding="utf-8", newline="")


def _print(*parts: str | IO[str], err: bool = False) -> None:
    stream = sys.stderr if err else sys.stdout
    for part in parts:
        if not isinstance(part, str):
            part.seek(0)
        stream.writelines([part] if isinstance(part, str) else part)
    stream.flush()

"""`doorcard import`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING

import typer

from doorcard.cli.failure import fail
from doorcard.cli.history_files import Files, with_progress
from doorcard.cli.printable import printable
from doorcard.cli.progress import progress_of
from doorcard.cli.stored import WAITING, AsJson, Data, owners_shelf

if TYPE_CHECKING:
    from doorcard.room.archive.transfer import Report

_STOPPED = "Stopped. What was stored stays: run the same command to go on."


def import_hands(
    files: Files,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Store hand histories as the owner's, for the hand list, the replayer and statistics.

    A hand is stored once, however often it is imported. Exits with 1 if a hand is damaged or does not
    verify, and with 2 if a file cannot be read.
    """
    unreadable = []
    with (
        owners_shelf(data, create=True, stopped=_STOPPED) as shelf,
        progress_of("Importing", waiting=WAITING) as progress,
    ):
        from doorcard.histories.reading import Unreadable
        from doorcard.room.archive import transfer

        report = transfer.Report()
        for file, within in with_progress(files, progress):
            try:
                transfer.import_hands(shelf, file, "standard input" if file == "-" else file, report, within)
            except Unreadable as error:
                unreadable.append(printable(str(error)))
    for fault in report.faults:
        line = f", line {fault['line']}" if fault["line"] else ""
        typer.echo(printable(f"{fault['file']}{line}: {fault['reason']}"), err=True)
    if unlisted := report.damaged + report.unverified - len(report.faults):
        typer.echo(f"And {unlisted:,} more; `doorcard replay` lists them all.", err=True)
    if len(unreadable) < len(files):
        typer.echo(json.dumps(asdict(report)) if as_json else _summary(report))
    if unreadable:
        fail("\n".join(unreadable))
    if report.damaged or report.unverified:
        raise typer.Exit(1)


def _summary(report: "Report") -> str:
    others = {
        "already stored": report.known,
        "kept but not verified": report.unverified,
        "skipped as unreadable": report.damaged,
        "of other games": report.other_games,
    }
    stored = f"Stored {report.stored:,} new hand{'' if report.stored == 1 else 's'}"
    return "; ".join([stored, *[f"{count:,} {what}" for what, count in others.items() if count]]) + "."

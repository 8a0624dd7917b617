"""Timing, and printing results beside their targets as rows of a Markdown table."""

import statistics
import time
from collections import defaultdict

MISSED = "**missed**"


def race(*contenders, rounds=5):
    """The median seconds of each. After a round of warm-up they take turns, so a slow spell hits all."""
    seconds = [[] for _ in contenders]
    for _ in range(rounds + 1):
        for contender, taken in zip(contenders, seconds, strict=True):
            start = time.perf_counter()
            contender()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken[1:]) for taken in seconds]


def duration(seconds):
    unit, size = next(
        ((u, s) for u, s in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)) if seconds >= s), ("ns", 1e-9)
    )
    return f"{float(f'{seconds / size:.3g}'):,g} {unit}"


def heading(*cells):
    """Start a table."""
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def row(*cells, met=True):
    """The last cell is the target."""
    line = " | ".join(str(cell).replace("|", "\\|") for cell in cells)
    print("|", line if met else f"{line}, {MISSED}", "|", flush=True)


def times(ratio):
    return f"{ratio:,.0f}×" if ratio >= 100 else f"{ratio:.3g}×"


def compare(work, ours, peers, target):
    """A row for seconds each, where `target` is the least ratio."""
    row(
        work,
        duration(ours),
        duration(peers),
        times(peers / ours),
        f"{target:,g}×",
        met=peers >= target * ours,
    )


class ByGame:
    """A table with a column for each game, which is filled one game at a time."""

    def __init__(self):
        self._rows = defaultdict(list)

    def add(self, work, cell, target, met):
        self._rows[work, target].append((cell, met))

    def compare(self, work, ours, peers, target):
        self.add(work, f"{duration(ours)}, {times(peers / ours)}", f"{target:,g}×", peers >= target * ours)

    def show(self, *titles):
        heading(*titles, "target")
        for (work, target), games in self._rows.items():
            cells, met = zip(*games, strict=True)
            row(work, *cells, target, met=all(met))

"""Timing, and printing results beside their targets as rows of a Markdown table."""

import statistics
import time


def race(*contenders, rounds=5):
    """The median seconds of each. After a round of warm-up they take turns, so a slow spell hits all."""
    times = [[] for _ in contenders]
    for _ in range(rounds + 1):
        for contender, taken in zip(contenders, times, strict=True):
            start = time.perf_counter()
            contender()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken[1:]) for taken in times]


def duration(seconds):
    unit, size = next(
        ((u, s) for u, s in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)) if seconds >= s), ("ns", 1e-9)
    )
    return f"{seconds / size:.3g} {unit}"


def row(*cells, met=True):
    print("|", " | ".join(map(str, cells)) + ("" if met else " MISSED"), "|", flush=True)


def compare(work, ours, peers, target):
    """A row for seconds each, where `target` is the least ratio."""
    ratio = peers / ours
    shown = f"{ratio:,.0f}×" if ratio >= 100 else f"{ratio:.3g}×"
    row(work, duration(ours), duration(peers), shown, f"{target:,g}×", met=ratio >= target)

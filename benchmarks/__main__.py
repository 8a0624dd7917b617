"""Run the benchmarks, and write each table into docs/benchmarks.md as soon as it is finished.

The page lists the topics. A table stands between `<!-- TOPIC -->` and `<!-- end -->`, and is what the script
of that name prints; `<!-- TOPIC: SCRIPT ARGUMENTS -->` names another command.
"""

import argparse
import compileall
import re
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.report import MISSED

PROJECT = Path(__file__).parent.parent
PAGE = PROJECT / "docs" / "benchmarks.md"
END = "<!-- end -->"
TABLE = re.compile(rf"(?P<start><!-- (?P<topic>[\w-]+)(?:: (?P<command>.+))? -->\n)(?:.*\n)*?{END}")


def topics_in(page):
    return {table["topic"]: table["command"] or table["topic"] for table in TABLE.finditer(page)}


def with_table(page, topic, rows):
    return TABLE.sub(
        lambda old: f"{old['start']}\n{rows.strip()}\n\n{END}" if old["topic"] == topic else old[0], page
    )


def run(command):
    """The rows that a script prints, or None if it fails."""
    arguments, rows = [sys.executable, "-X", "utf8", "-m", *f"benchmarks.{command}".split()], ""
    with subprocess.Popen(arguments, cwd=PROJECT, stdout=subprocess.PIPE, encoding="utf-8") as script:
        for line in script.stdout:
            print(line, end="", flush=True)
            rows += line if line.startswith(("|", "\n")) else ""
    return None if script.returncode else rows


def main():
    topics, faults = topics_in(PAGE.read_text("utf-8")), []
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "topics", nargs="*", metavar="TOPIC", help=f"all, unless some of: {', '.join(topics)}"
    )
    chosen = parser.parse_args().topics or topics
    if unknown := [topic for topic in chosen if topic not in topics]:
        parser.error(f"there is no topic {unknown[0]}: choose from {', '.join(topics)}")
    # As pip leaves an installed copy, and the peers.
    compileall.compile_dir(PROJECT / "src", quiet=1)
    for topic in chosen:
        start, rows = time.monotonic(), run(topics[topic])
        print(f"{topic} took {time.monotonic() - start:.0f} s.", file=sys.stderr)
        if rows is None:
            faults.append(f"{topic} failed, and its table stays as it was.")
            continue
        PAGE.write_text(with_table(PAGE.read_text("utf-8"), topic, rows), "utf-8")
        faults += [f"{topic}: {line}" for line in rows.splitlines() if MISSED in line]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()

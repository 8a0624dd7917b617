"""1,000 players at 170 tables over real WebSockets on loopback, with every action saved to disk."""

import argparse
import asyncio
import json
import random
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
import uvloop

from benchmarks.lean_socket import LeanSocket
from benchmarks.report import duration, row
from tests.web.cardroom import Cardroom

SIZES = [6] * 150 + [5] * 20
BUY_IN = 400_000
SECONDS = 20


class Load:
    """What all the tables share: how they play, and what they have counted."""

    interval = 1.0
    folding = 0.15

    def __init__(self):
        self.updates = self.bytes = self.hands = 0
        self.delays = []


class LoadedTable:
    def __init__(self, load, size):
        self.load, self.size, self.sockets = load, size, []
        self.sent, self.yet_to_hear, self.answered = time.perf_counter() - random.random(), set(), None

    def on_message(self, socket, payload):
        assert payload.startswith(b'{"type":"update"'), payload
        load = self.load
        load.updates += 1
        load.bytes += len(payload)
        if socket in self.yet_to_hear:
            self.yet_to_hear.remove(socket)
            if not self.yet_to_hear:
                load.delays.append(time.perf_counter() - self.sent)
        if b'"legal":[{' not in payload:
            return
        update = json.loads(payload)
        if (turn := update["hand"]["turn"]) != self.answered:
            self.answered = turn
            load.hands += turn.endswith(".0")
            wait = (self.sent - time.perf_counter()) % load.interval if load.interval else 0
            if wait:
                asyncio.get_running_loop().call_later(wait, self.act, socket, turn, update["own"]["legal"])
            else:
                self.act(socket, turn, update["own"]["legal"])

    def act(self, socket, turn, legal):
        luck = random.random()
        action = legal[0 if luck < self.load.folding else -1 if luck > 0.9 else legal[0]["kind"] == "fold"]
        self.sent = time.perf_counter()
        self.yet_to_hear = set(self.sockets) if self.load.interval else set()
        socket.send(json.dumps({"type": "act", "turn": turn, **action}).encode())


async def fill(room, load):
    owner, tables = room.owner(), []
    for number, size in enumerate(SIZES):
        settings = {
            "game": ("stud", "stud8", "razz")[number % 3],
            "seats": size,
            "pace": 0,
            "max_buy_in": BUY_IN,
        }
        opened = await asyncio.to_thread(owner.post, "tables", settings)
        tables.append(table := LoadedTable(load, size))
        for _ in range(size):
            cookie = (await asyncio.to_thread(room.guest, opened)).cookie
            path = f"/api/tables/{opened['id']}/socket"
            table.sockets.append(await LeanSocket.connect(room.port, path, cookie, table.on_message))
        for seat, player in enumerate(table.sockets):
            player.send(json.dumps({"type": "sit", "name": f"Player {seat}", "buy_in": BUY_IN}).encode())
    return tables


async def rate(load, server):
    """Updates a second, and the share of a core that the server used for them."""
    await asyncio.sleep(3)
    server.cpu_percent()
    before, start = load.updates, time.perf_counter()
    await asyncio.sleep(SECONDS)
    return (load.updates - before) / (time.perf_counter() - start), server.cpu_percent()


async def bare_rate(size):
    load, sockets = Load(), []

    def on_message(socket, _):
        load.updates += 1
        if socket.is_last:
            socket.send(b'{"type": "act", "turn": "12.3", "kind": "call", "to": 200}')

    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-m", "benchmarks.bare_broadcast", str(listener.fileno())]
        with subprocess.Popen(command, pass_fds=[listener.fileno()]) as server:
            try:
                for group, players in enumerate(SIZES):
                    for seat in range(players):
                        sockets.append(
                            await LeanSocket.connect(
                                listener.getsockname()[1], f"/{group}/{size}", "", on_message
                            )
                        )
                        sockets[-1].is_last = seat == players - 1
                for player in sockets:
                    on_message(player, b"")
                return await rate(load, psutil.Process(server.pid))
            finally:
                server.kill()


def megabytes(server):
    """Of the server and its workers, counting the libraries that they share once."""
    return sum(process.memory_full_info().pss for process in [server, *server.children(recursive=True)]) / 1e6


async def main(hands):
    load = Load()
    # In the project's folder: the system's temporary one may be held in memory, where saving is free.
    with tempfile.TemporaryDirectory(dir=".") as data, Cardroom(Path(data)) as room:
        server = psutil.Process(room.process.pid)
        # A room where people play has its odds worker running too.
        room.owner().post("odds", {"hands": ["AsAhKd", "9c8c7c"]})
        await fill(room, load)
        await asyncio.sleep(3)
        load.delays.clear()
        await asyncio.sleep(2 * SECONDS)
        median, slow = np.percentile(load.delays, [50, 99])
        pace = f"{len(load.delays) / (2 * SECONDS):.0f} actions a second"
        row(
            f"action to everyone's update, {pace}",
            f"median {duration(median)}, 99th percentile {duration(slow)}",
            "50 ms",
            met=slow <= 0.05,
        )
        row("the server's memory", f"{megabytes(server):.0f} MB", "400 MB", met=megabytes(server) < 400)

        load.interval = 0
        ours, our_core = await rate(load, server)
        size = load.bytes // load.updates
        load.folding, first, sizes = 0.6, load.hands, []
        while hands and len(sizes) < 10:
            await asyncio.sleep(0.5)
            if load.hands - first >= (len(sizes) + 1) * hands / 10:
                sizes.append(megabytes(server))
        if sizes:
            shown = ", ".join(f"{size:.0f}" for size in sizes)
            row(
                f"memory at each tenth of {hands:,} more hands",
                f"{shown} MB",
                "flat",
                met=sizes[-1] < 1.05 * sizes[0],
            )
    bare, bare_core = await bare_rate(size)
    rates = (
        f"{ours:,.0f} ({our_core:.0f}% of a core) against {bare:,.0f} ({bare_core:.0f}%): {ours / bare:.0%}"
    )
    row(
        f"updates a second at saturation, {size} bytes each, against a bare broadcast",
        rates,
        "40%",
        met=ours >= 0.4 * bare,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100_000, help="for the memory test; 0 leaves it out")
    uvloop.run(main(parser.parse_args().hands))

"""One WebSocket at one table."""

import asyncio
from collections import deque
from contextlib import suppress
from typing import Annotated, Final, Literal

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import to_json

from doorcard.room import limits
from doorcard.room.access import Device
from doorcard.room.commands import Act, Command
from doorcard.room.refusal import Refusal
from doorcard.room.settings import Strict
from doorcard.room.table import Table
from doorcard.web.refusals import DO_NOT_RETURN, bad_message, refusal_json
from doorcard.web.updates import Updates, previous_hand

_TRY_AGAIN_LATER: Final = 1013


class Ask(Strict):
    """Messages that change nothing."""

    type: Literal["ping", "pong", "previous"]


_MESSAGE: Final[TypeAdapter[Command | Ask]] = TypeAdapter(
    Annotated[Command | Ask, Field(discriminator="type")]
)


class Connection:
    """Messages wait in an outbox, so that the table never waits for a socket."""

    def __init__(self, socket: WebSocket, device: Device, *, remote: bool = False) -> None:
        self.device = device
        self._socket, self._remote = socket, remote
        self._updates = Updates(device)
        self._outbox: deque[str] = deque()
        self._has_mail = asyncio.Event()
        self._closing = asyncio.Event()
        self._close_code: int | None = None

    def update(self, table: Table) -> None:
        self._send(self._updates.next(table))

    def ping(self) -> None:
        self._send('{"type":"ping"}')

    def dismiss(self, refusal: Refusal) -> None:
        self._refuse(refusal)
        self._close(DO_NOT_RETURN)

    async def attend(self, table: Table) -> None:
        writing, listening = asyncio.create_task(self._write()), asyncio.create_task(self._listen(table))
        try:
            # Not for the socket's end: one whose client never reads cannot finish closing.
            await self._closing.wait()
        finally:
            self._close(_TRY_AGAIN_LATER)
            # This waits its turn behind any command of ours, so none is cancelled half way.
            await table.unwatch(self)
            listening.cancel()
            with suppress(TimeoutError):
                await asyncio.wait_for(writing, 1)
        if listening.done() and not listening.cancelled():
            listening.result()

    async def _listen(self, table: Table) -> None:
        try:
            await table.watch(self, remote=self._remote)
            await self._read(table)
        except Refusal as refusal:
            self.dismiss(refusal)
        finally:
            self._close(_TRY_AGAIN_LATER)

    async def _read(self, table: Table) -> None:
        allowance = limits.Allowance(*limits.MESSAGE_RATE)
        while True:
            received = await self._socket.receive()
            if received["type"] != "websocket.receive" or self._close_code:
                return
            try:
                message = _MESSAGE.validate_json(received.get("text") or received.get("bytes") or "")
                await self._handle(table, message)
                # The game itself limits how fast actions can be accepted.
                if isinstance(message, Act):
                    continue
            except ValidationError as invalid:
                self._refuse(bad_message(invalid.errors()))
            except Refusal as refusal:
                self._refuse(refusal)
            if not allowance.spend():
                self._refuse(Refusal("too_fast"))
                return

    async def _handle(self, table: Table, message: Command | Ask) -> None:
        if not isinstance(message, Ask):
            await table.obey(self.device, message)
        elif message.type == "previous":
            self._send(previous_hand(await table.saved_game(), self.device))
        elif message.type == "ping":
            self._send('{"type":"pong"}')
        else:
            table.hear(self)

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while self._outbox or not self._close_code:
                if self._outbox:
                    await self._socket.send_text(self._outbox.popleft())
                else:
                    self._has_mail.clear()
                    await self._has_mail.wait()
            await self._socket.close(self._close_code)

    def _send(self, text: str) -> None:
        if len(self._outbox) >= limits.BACKLOG:
            self._outbox.clear()
            self._close(_TRY_AGAIN_LATER)
        if not self._close_code:
            self._outbox.append(text)
            self._has_mail.set()

    def _refuse(self, refusal: Refusal) -> None:
        self._send(to_json(refusal_json(refusal)).decode())

    def _close(self, code: int) -> None:
        self._close_code = self._close_code or code
        self._closing.set()
        self._has_mail.set()

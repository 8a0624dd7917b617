"""The load benchmark's peer: FastAPI on the same uvicorn, sending one ready-made text to a whole group."""

import sys
from collections import defaultdict

import uvicorn
from fastapi import FastAPI, WebSocket

app = FastAPI()
groups = defaultdict(list)


@app.websocket("/{group}/{size}")
async def member(socket: WebSocket, group: int, size: int):
    await socket.accept()
    groups[group].append(socket)
    update = "x" * size
    async for _ in socket.iter_text():
        for other in groups[group]:
            await other.send_text(update)


if __name__ == "__main__":
    uvicorn.run(
        app, fd=int(sys.argv[1]), log_level="critical", ws="websockets-sansio", ws_per_message_deflate=False
    )

"""The least that any bridge could do: the same server stack, trips and writes, with no rules.

It imports nothing of Trollbridge. Usage: floor.py PORT FOLDER, where FOLDER/replies.json holds the reply to
each type of message.
"""

import json
import sqlite3
import sys
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute


def serve(port: int, folder: Path) -> None:
    replies = json.loads((folder / "replies.json").read_bytes())
    journal = sqlite3.connect(folder / "floor.sqlite3", isolation_level=None)
    journal.executescript(
        "PRAGMA journal_mode = WAL;"
        "CREATE TABLE IF NOT EXISTS entries (id TEXT PRIMARY KEY, state TEXT, entry TEXT);"
    )

    def answer(text: str | bytes) -> str:
        message = json.loads(text)
        reply = json.dumps(replies[message["type"]])
        if message["type"] == "values":
            journal.execute("PRAGMA synchronous = FULL")
            journal.execute("INSERT INTO entries VALUES (?, 'sent', ?)", (message["id"], reply))
        elif message["type"] == "done":
            journal.execute("PRAGMA synchronous = NORMAL")
            journal.execute("UPDATE entries SET state = 'done' WHERE id = ?", (message["id"],))
        return reply

    async def post(request):
        return Response(answer(await request.body()), media_type="application/json")

    async def websocket(socket):
        await socket.accept()
        async for text in socket.iter_text():
            await socket.send_text(answer(text))

    path = "/vtt/{vtt}/{version}"
    app = Starlette(routes=[Route(path, post, methods=["POST"]), WebSocketRoute(path, websocket)])
    stack = {"loop": "asyncio", "http": "h11", "ws": "websockets-sansio", "ws_per_message_deflate": False}
    quiet = {"access_log": False, "log_config": None, "server_header": False, "date_header": False}
    uvicorn.run(app, port=port, log_level="error", **stack, **quiet)


if __name__ == "__main__":
    serve(int(sys.argv[1]), Path(sys.argv[2]))

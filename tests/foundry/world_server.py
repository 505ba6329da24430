"""A stand-in for Foundry's server: it keeps one world's documents, and relays between the pages on it."""

import copy
import json
import mimetypes
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response
from websockets.sync.server import serve

STAND_IN = Path(__file__).parent / "stand_in"
PLAYER, GAMEMASTER = 1, 4
USERS = {"gm": GAMEMASTER, "gm2": GAMEMASTER, "alice": PLAYER, "bob": PLAYER}


def merge(target, changes):
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(target.get(key), dict):
            merge(target[key], value)
        else:
            target[key] = value


class WorldServer:
    """Documents are kept flat, by UUID. The pages check and derive them, as Foundry's clients do."""

    def __init__(self, modules, *, system, system_version, generation):
        self.modules = modules
        self.facts = {"system": system, "systemVersion": system_version, "generation": generation}
        self.documents = {
            f"User.{name}": {"_id": name, "name": name, "role": role, "hotbar": {}}
            for name, role in USERS.items()
        }
        self.documents["Scene.hall"] = {"_id": "hall", "grid": {"size": 100, "distance": 5, "units": "ft"}}
        self.scripts = []  # what each page runs before the module, as another module would
        self.hung = threading.Event()
        self._hang_at = None
        self._cut_off = set()
        self._pages = {}
        self._times = count(1)
        self._lock = threading.Lock()
        self._server = serve(
            self._talk, "127.0.0.1", 0, process_request=self._file, compression=None, max_size=None
        )
        self.url = f"http://localhost:{self._server.socket.getsockname()[1]}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        # It may wait ten seconds for a connection that the browser opened in advance and never used.
        threading.Thread(target=self._server.shutdown, daemon=True).start()

    def hang_at(self, test):
        """The first write that passes the test is saved, and nothing more is heard from its page."""
        self._hang_at = test

    def _file(self, _connection, request):
        path = urlsplit(request.path).path.lstrip("/") or "index.html"
        if path.startswith("socket/"):
            return None
        if path.startswith("icons/"):  # Foundry's own pictures
            path = "icon.svg"
        file = self.modules.parent / path if path.startswith("modules/") else STAND_IN / path
        if not file.is_file():
            return Response(404, "Not Found", Headers({"Content-Length": "0"}))
        kind = "text/javascript" if file.suffix == ".js" else mimetypes.guess_type(file)[0]
        body = file.read_bytes()
        return Response(200, "OK", Headers({"Content-Type": kind, "Content-Length": str(len(body))}), body)

    def _talk(self, page):
        user = page.request.path.removeprefix("/socket/")
        with self._lock:
            self._pages[page] = user
            self._tell(
                [page], {"event": "world", "documents": self.documents, "scripts": self.scripts, **self.facts}
            )
            self._tell(self._pages, {"event": "present", "users": list(self._pages.values())})
        with suppress(ConnectionClosed):
            for text in page:
                with self._lock:
                    self._handle(page, user, json.loads(text))
        with self._lock:
            del self._pages[page]
            self._tell(self._pages, {"event": "present", "users": list(self._pages.values())})

    def _handle(self, page, user, message):
        message["userId"] = user  # as in Foundry, the server names the sender
        others = [other for other in self._pages if other is not page]
        if message["event"] == "emit":
            self._tell(others, message)
            return
        if page in self._cut_off:
            return
        for write in message["writes"]:
            if write["uuid"].startswith("Combat.") and "data" in write:
                write["data"]["_stats"] = {"modifiedTime": next(self._times)}
            self._save(write)
        self._tell(others, message)
        if self._hang_at and any(map(self._hang_at, message["writes"])):
            self._hang_at = None
            self._cut_off.add(page)
            self.hung.set()
        else:
            self._tell([page], message)

    def _save(self, write):
        uuid = write["uuid"]
        if write["action"] == "create":
            self.documents[uuid] = copy.deepcopy(write["data"])
        elif write["action"] == "update":
            merge(self.documents[uuid], copy.deepcopy(write["data"]))
        else:
            for key in [key for key in self.documents if key == uuid or key.startswith(f"{uuid}.")]:
                del self.documents[key]

    @staticmethod
    def _tell(pages, message):
        text = json.dumps(message)
        for page in pages:
            with suppress(ConnectionClosed):
                page.send(text)

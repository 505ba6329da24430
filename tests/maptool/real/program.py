"""A real MapTool in a process of its own, worked through Driver.java."""

import json
import os
import subprocess
import time
from pathlib import Path

CLASS_PATH = os.environ.get("MAPTOOL_CLASSPATH")
JDK = Path(os.environ["MAPTOOL_JDK"], "bin") if "MAPTOOL_JDK" in os.environ else Path()
OK, CANCEL = 0, 2
OPENED_PACKAGES = [
    "java.desktop/java.awt",
    "java.desktop/java.awt.geom",
    "java.desktop/sun.awt.geom",
    "java.desktop/sun.awt.shell",
    "java.desktop/javax.swing",
    "java.base/java.util",
]


def wait_for(look, seconds=15):
    """The first true value of `look()`, for what another client has yet to deliver."""
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline, "MapTool never got there"
        time.sleep(0.05)
    return seen


class MapTool:
    """One client. Its settings and its log go under `home`, never into the user's own."""

    def __init__(self, home):
        home.mkdir(parents=True, exist_ok=True)
        sources = Path(__file__).parent.glob("*.java")
        subprocess.run([JDK / "javac", "-proc:none", "-cp", CLASS_PATH, "-d", home, *sources], check=True)
        self.home = home
        self._start()

    def _start(self):
        home = self.home
        command = [
            JDK / "java",
            "-Xss8M",
            f"-Duser.home={home}",
            f"-Djava.util.prefs.userRoot={home}",
            *(f"--add-opens={package}=ALL-UNNAMED" for package in OPENED_PACKAGES),
            *("-cp", f"{home}{os.pathsep}{CLASS_PATH}"),
            "Driver",
        ]
        with (home / "maptool.log").open("ab") as log:
            self.process = subprocess.Popen(
                command, cwd=home, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, encoding="utf-8"
            )

    def close(self):
        self.process.communicate(timeout=30)

    def restart(self):
        self.close()
        self._start()

    def do(self, order, what="", **more):
        print(json.dumps({"do": order, "what": what, **more}), file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        assert "error" not in reply, reply["error"]
        return reply.get("value")

    def evaluate(self, expression):
        """The value of one MTScript expression, as text."""
        return self.do("run", f"[r: {expression}]")

    def json(self, expression):
        return json.loads(self.evaluate(expression))

    def add_token(self, name, owners=(), colour="#707070", **properties):
        return self.do("token", name, owners=list(owners), colour=colour, properties=properties)

    def declare(self, **defaults):
        self.do("declare", defaults=defaults)

    def select(self, *tokens):
        self.do("select", tokens=tokens)

    def dialog(self):
        """The open dialog's fields by label, or None."""
        return self.do("dialog")

    def submit(self, values=None):
        assert self.dialog(), f"no dialog is open; chat says {self.do('chat')}"
        self.do("fill", values=values or {})
        self.do("close", OK)

    def cancel(self):
        self.do("close", CANCEL)

"""`trollbridge serve` in a process of its own, which can be killed and started again."""

import re
import subprocess
import sys


class BridgeProcess:
    def __init__(self, data_dir):
        self.data_dir = data_dir
        self.port = 0
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()

    def start(self):
        command = ["serve", "--no-browser", "--data", str(self.data_dir), "--port", str(self.port)]
        with (self.data_dir / "stderr.txt").open("ab") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "trollbridge", *command], stdout=subprocess.PIPE, stderr=errors
            )
        self.output = ""
        self.code = self.next_code()
        self.port = int(re.search(r"127\.0\.0\.1:([0-9]+)", self.output)[1])

    def next_code(self):
        for line in self.process.stdout:
            self.output += line.decode()
            if line.startswith(b"Pairing code:"):
                return line.split()[-1].decode()
        raise AssertionError(f"The bridge stopped: {self.errors()}")

    def errors(self):
        return (self.data_dir / "stderr.txt").read_text(encoding="utf-8")

    def kill(self):
        self.process.kill()
        self.process.communicate()

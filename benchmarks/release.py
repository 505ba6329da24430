"""The same clicks on this checkout and on the last release, each with its own bridge and stand-in."""

import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from .clicker import CLICKS
from .measuring import NO_SLOWER, Row, at_most, medians
from .servers import TRANSPORTS

RELEASE = "d077a5c"
RUNS = 8  # with new processes, since one may be a few percent slower than its twin all its life
HERE = Path(__file__).parent.parent


def release() -> Iterator[Row]:
    with TemporaryDirectory(prefix="trollbridge-") as released:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=HERE, capture_output=True, check=True)
        with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
            files.extractall(released, filter="data")
        for transport, vtt in TRANSPORTS.items():
            runs = [_run(vtt, HERE, Path(released)) for _ in range(RUNS)]
            for name in CLICKS:
                ours, theirs = map(mean, zip(*(run[name] for run in runs), strict=True))
                yield at_most(NO_SLOWER, f"{name}, {transport}", ours, RELEASE, theirs)


def _run(vtt: str, *checkouts: Path) -> dict[str, list[float]]:
    with ExitStack() as stack:
        clickers = [stack.enter_context(_clicker(checkout, vtt)) for checkout in checkouts]
        return {
            name: medians(rounds, *(partial(_click, each, name) for each in clickers))
            for name, (rounds, _) in CLICKS.items()
        }


@contextmanager
def _clicker(checkout: Path, vtt: str) -> Iterator[subprocess.Popen[str]]:
    folders = [checkout / folder for folder in (".", "bridge", "adapters", "macros")]
    with subprocess.Popen(
        [sys.executable, "-P", Path(__file__).with_name("clicker.py"), vtt],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as clicker:
        yield clicker


def _click(clicker: subprocess.Popen[str], name: str) -> float:
    print(name, file=clicker.stdin, flush=True)
    return float(clicker.stdout.readline())

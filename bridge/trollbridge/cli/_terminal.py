"""Prints for the running bridge. A terminal stops taking text while some is selected, or after Ctrl+S."""

import logging
from concurrent.futures import ThreadPoolExecutor

import click

from ._options import printable_lines


class Terminal(logging.Handler):
    """Lines wait in a queue until the terminal takes them, so that play never does."""

    def __init__(self) -> None:
        super().__init__()
        self._printer = ThreadPoolExecutor(max_workers=1)

    def say(self, text: str) -> None:
        self._printer.submit(click.echo, printable_lines(text))

    def show_code(self, code: str) -> None:
        self._printer.submit(click.echo, f"Pairing code: {click.style(code, bold=True)}")

    def emit(self, record: logging.LogRecord) -> None:
        self._printer.submit(click.echo, printable_lines(self.format(record)), err=True)

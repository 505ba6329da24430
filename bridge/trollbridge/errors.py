"""The root of every error that a user is meant to read."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

BUG = "The bridge met a fault of its own. Please report the lines that its window shows."


class TrollbridgeError(Exception):
    """Its message names the cause and says what to do next. Anything else that is raised is a bug."""


class Refusal(TrollbridgeError):
    """A click that cannot be carried out. Nothing has changed."""

    public: str | None = None  # what a player is told instead, where the detail is the GM's alone

    def __init__(self, text: str, *, public: str | None = None) -> None:
        super().__init__(text)
        self.public = public


def cause_of(problem: "ErrorDetails") -> str:
    """What pydantic found wrong with a value, as a clause."""
    return problem["msg"].removeprefix("Value error, ").replace("Input should", "it must").rstrip(".")

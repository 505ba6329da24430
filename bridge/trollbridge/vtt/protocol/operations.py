"""Changes to tokens, each naming the value that it expects to replace."""

from typing import Final

from ...campaign.click import Message, Raw

VALUE: Final = "value"  # `key` is a path of the profile
RECORD: Final = "record"
ICON: Final = "icon"  # `key` names the icon; the value is true or false
INITIATIVE: Final = "initiative"  # the value is a number, or None for no place on the tracker
OFF: Final = "off"  # an initiative's key: the token leaves the tracker, where its band keeps a place
BACK: Final = "back"  # it is no longer kept off it


class Operation(Message):
    """Sets one thing on one token. Doing it twice is harmless. An adapter may add kinds of its own."""

    kind: str
    token: str
    key: str = ""
    expect: Raw = None  # as the VTT reported it
    value: Raw = None
    checked: bool = True  # whether finding neither `expect` nor `value` is a conflict

    def reversed(self) -> "Operation":
        return self.but(expect=self.value, value=self.expect)

    def unchecked(self) -> "Operation":
        return self.but(checked=False)

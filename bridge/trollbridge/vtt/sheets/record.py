"""The record: what a token carries that its VTT has no field for.

It is written as `tb2.<JSON in base64>.<checksum>`, which no macro language takes for code or a number.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache
from zlib import crc32

from pydantic import Field

from ...campaign.click import Message, Raw
from ...errors import Refusal
from ...rules.upgrading import upgraded_token

VERSION = 2
MAX_RECORD = 64_000  # characters; a token with ten wounds needs about 2,000

_SHAPE = re.compile(r"tb([0-9]{1,4})\.(.*)", re.DOTALL)


class Counted(Message):
    """The time that a token has had."""

    marks: tuple[str, ...] = ()  # of its latest turns and rounds
    until: int | None = None  # on the VTT's own clock, in seconds


UNCOUNTED = Counted()


class Record(Message):
    address: str = ""  # with `result`, the stamp. A copy of the token has another address
    result: str = ""  # the last one that touched the token
    fields: dict[str, Raw] = Field(default_factory=dict)
    # These fields beat the sheet for as long as it shows these values.
    over: dict[str, Raw] = Field(default_factory=dict)
    mirrored: dict[str, int] = Field(default_factory=dict)  # what wounds have added to the sheet's numbers
    icons: tuple[str, ...] = ()  # as the bridge left them
    descending: bool | None = None  # which way an AC among the fields runs
    counted: Counted | None = None


def encode(record: Record, name: str) -> str:
    content = record.model_dump_json(exclude_defaults=True).encode()
    text = f"tb{VERSION}.{urlsafe_b64encode(content).decode().rstrip('=')}.{crc32(content):08x}"
    if len(text) > MAX_RECORD:
        raise Refusal(f"{name}'s record would be over {MAX_RECORD:,} characters. Remove some old wounds.")
    return text


@lru_cache(maxsize=1)  # an adapter may look at the record that has just been read
def decode(text: str, name: str) -> Record:
    text = text.strip()
    if not text:
        return Record()
    shape = _SHAPE.fullmatch(text) if len(text) <= MAX_RECORD else None
    if shape is None:
        raise damaged(name)
    if int(shape[1]) > VERSION:
        raise Refusal(f"{name} was last changed by a newer Trollbridge. Update the bridge to use this token.")
    body, _, checksum = shape[2].partition(".")
    try:
        content = urlsafe_b64decode(body + "==")
        if checksum == f"{crc32(content):08x}":
            record = Record.model_validate_json(content)
            return record if int(shape[1]) == VERSION else record.but(fields=upgraded_token(record.fields))
    except (ValueError, TypeError, AttributeError):
        pass
    raise damaged(name)


def damaged(name: str) -> Refusal:
    return Refusal(
        f"{name}'s Trollbridge record is damaged. Restore the token from a backup, or empty its record to "
        "start it afresh without its wounds."
    )

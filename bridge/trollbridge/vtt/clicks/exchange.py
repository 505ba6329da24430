"""An exchange is a generator: it yields an order for the VTT, and is sent the VTT's report.

It may be dropped at any yield, so whatever must last is in the journal by then.
"""

from collections.abc import Generator
from typing import TypeVar

from ..protocol import Apply, Conflict, Done, Read, Values

Found = TypeVar("Found")
Order = Read | Apply
Report = Values | Done | Conflict
Exchange = Generator[Order, Report, Found]


def read(request: Read) -> Exchange[Values]:
    values = yield request
    assert isinstance(values, Values)  # the conversation lets through only the report that fits
    return values

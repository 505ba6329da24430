"""The click that a VTT sends when icons have been changed by hand, so that records follow at once."""

from ..campaign.entry import Entry
from .desk import Desk
from .work import Work


def follow(desk: Desk, entry: Entry) -> Work[None]:
    """Writes each token as it now reads. Stamps stay as they are, so this is in no undo's way."""
    roster = desk.roster(entry)
    yield from roster.read(
        address for address in entry.click.tokens if not desk.queue.holder(entry, [address])
    )
    desk.settle(entry.but(quiet=True), roster, roster.changed_by_hand(), roster.stamps, None)

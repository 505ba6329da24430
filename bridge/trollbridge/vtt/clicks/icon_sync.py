"""The click that a VTT sends when icons have been changed by hand, so that records follow at once."""

from ...campaign.entry import Entry
from .context import ClickContext
from .exchange import Exchange


def follow(context: ClickContext, entry: Entry) -> Exchange[None]:
    """Writes each token as it now reads. Stamps stay as they are, so this is in no undo's way."""
    roster = context.roster(entry)
    yield from roster.read(
        address for address in entry.click.tokens if not context.queue.holder(entry, [address])
    )
    context.settle(entry.but(quiet=True), roster, roster.changed_by_hand(), roster.stamps)

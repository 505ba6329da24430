"""The latest cards, as a VTT's chat would hold them."""

from ...vtt.adapter import Json
from ...vtt.protocol import Apply

MAX_CARDS = 100


class Chat:
    def __init__(self) -> None:
        self._cards: dict[str, Json] = {}

    def take(self, apply: Apply, at: float | None = None) -> None:
        """A card that is already there keeps its place. A question goes once it is answered."""
        for card in apply.cards:
            shown = card.model_dump(
                mode="json", include={"id", "kind", "gm", "buttons", "question", "default"}
            )
            shown |= {"public": card.public if card.everyone or card.users else "", "at": at, "undone": False}
            self._cards.setdefault(card.id, shown)
        for id, shown in list(self._cards.items()):
            if id in apply.undone:
                shown |= {"undone": True, "buttons": []}
            if shown["question"] in apply.closed or len(self._cards) > MAX_CARDS:
                del self._cards[id]

    def view(self) -> list[Json]:
        """Newest first."""
        return list(reversed(self._cards.values()))

"""What the GM has taken off the Campaigns page. No token, log or key is touched."""

from pathlib import Path

from ...campaign.click import Message
from ...campaign.files import StorageError, cannot_write

FILE = "console.json"


class Removed(Message):
    version: int = 1
    campaigns: frozenset[str] = frozenset()  # until they pair again
    tokens: dict[str, dict[str, str]] = {}  # by campaign and address: the last result that it was seen in

    def save(self, folder: Path) -> None:
        draft = (folder / FILE).with_suffix(".new")
        try:
            draft.write_text(self.model_dump_json(), "utf-8")
            draft.replace(folder / FILE)
        except OSError as error:
            raise cannot_write(folder / FILE, error) from error


def read_removed(folder: Path) -> Removed:
    path = folder / FILE
    try:
        return Removed.model_validate_json(path.read_bytes()) if path.exists() else Removed()
    except (OSError, ValueError):
        raise StorageError(
            f"{path} cannot be read. Delete it: it only lists what you have removed from Campaigns."
        ) from None

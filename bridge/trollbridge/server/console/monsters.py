"""The calls about pasted monsters."""

from functools import partial

from ...campaign.click import Message, Name
from ...odds import Progress
from ...vtt.adapter import Json
from ..bridge import Bridge
from .workers import Job


class PastedMonsters(Message):
    text: str
    name: Name = ""  # for a lone block


class Monsters:
    """The reader is loaded only when it is first wanted."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge

    def preview(self, asked: PastedMonsters) -> Job:
        return partial(_preview, asked.text)

    def save(self, asked: PastedMonsters) -> Json:
        from ...rulesets.importing.monsters import save_monsters
        from ...statblocks import read_stat_blocks

        saved = save_monsters(read_stat_blocks(asked.text), self._bridge.library, asked.name)
        return {"path": str(saved.path), "names": saved.names, "left_out": saved.left_out}


def _preview(text: str, progress: Progress) -> list[Json]:
    from ...statblocks import account, read_stat_blocks

    return [
        {"name": block.name or "", "lines": account(block), "notes": block.notes}
        for block in read_stat_blocks(text)
    ]

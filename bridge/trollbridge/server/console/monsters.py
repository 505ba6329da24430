"""The calls about pasted monsters."""

from functools import partial

from ...campaign.click import Message, Name
from ...odds import Progress
from ...vtt.adapter import Json
from .rule_work import RuleWork
from .workers import Job


class PastedMonsters(Message):
    text: str
    name: Name = ""  # for a lone block


class Monsters:
    """The reader is loaded only when it is first wanted."""

    def __init__(self, work: RuleWork) -> None:
        self._work = work

    def preview(self, asked: PastedMonsters) -> Job:
        return partial(_preview, asked.text)

    async def save(self, asked: PastedMonsters) -> Json:
        from ...rulesets.importing.monsters import save_monsters
        from ...statblocks import read_stat_blocks

        saved = await self._work.save(
            lambda library: save_monsters(read_stat_blocks(asked.text), library, asked.name)
        )
        return {"path": str(saved.path), "names": saved.names, "left_out": saved.left_out}


def _preview(text: str, progress: Progress) -> list[Json]:
    from ...statblocks import account, read_stat_blocks

    return [
        {"name": block.name or "", "lines": account(block), "notes": block.notes}
        for block in read_stat_blocks(text)
    ]

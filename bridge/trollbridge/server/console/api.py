"""Answers the page's calls. Each is a POST of JSON, and gets JSON, a file, or the reports of a job."""

import inspect
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from typing import Any, get_type_hints

from pydantic import ValidationError
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from ...campaign.click import Message
from ...dice import Draw
from ...errors import BUG, Refusal, TrollbridgeError
from ..app import read_body
from ..bridge import Bridge
from ..session import MAX_MESSAGE
from .campaigns import Campaigns
from .duels import Duels
from .editor import Editor
from .encounters import Encounters
from .house_rules import HouseRules
from .monsters import Monsters
from .practice import Practice
from .rule_work import RuleWork
from .shortcuts import Shortcuts
from .workers import Job, Workers

log = logging.getLogger(__name__)


class Api:
    def __init__(self, bridge: Bridge, draw: Draw) -> None:
        self._workers = Workers()
        self._practice = practice = Practice(bridge, draw)
        work = RuleWork(bridge)
        campaigns, house_rules, duels = Campaigns(bridge), HouseRules(bridge, work), Duels(bridge)
        shortcuts, editor, monsters = Shortcuts(bridge), Editor(bridge, work), Monsters(work)
        encounters = Encounters(bridge, campaigns)
        # Each takes one argument, `asked`, whose annotation says what the page must send.
        self._calls: dict[str, Callable[[Any], Any]] = {
            "overview": campaigns.overview,
            "new-code": campaigns.new_code,
            "revoke": campaigns.revoke,
            "download": campaigns.download,
            "shortcut": shortcuts.look,
            "make-shortcut": shortcuts.make,
            "campaign": campaigns.log,
            "remove-token": campaigns.remove_token,
            "remove-campaign": campaigns.remove_campaign,
            "markdown": campaigns.markdown,
            "practice": practice.look,
            "lay-table": practice.lay,
            "change-addons": practice.change_addons,
            "press": practice.press,
            "next-turn": practice.next_turn,
            "rules": house_rules.look,
            "charts": house_rules.charts,
            "page-text": house_rules.page_text,
            "preview": house_rules.preview,
            "save-table": house_rules.save,
            "open-rule": editor.open,
            "check-rule": editor.check,
            "chart-rule": editor.chart,
            "read-rows": editor.rows,
            "save-rule": editor.save,
            "remove-rule": editor.remove,
            "remove-file": editor.remove_file,
            "undo-change": editor.undo,
            "read-monsters": monsters.preview,
            "save-monsters": monsters.save,
            "duellists": duels.look,
            "duel": duels.calculate,
            "encounter": encounters.look,
            "encounter-odds": encounters.calculate,
        }

    def close(self) -> None:
        self._workers.close()
        self._practice.close()

    async def answer(self, request: Request) -> Response:
        handler = self._calls.get(request.path_params["call"])
        if handler is None:
            return _problem("The bridge knows no such call. Reload this page.", 404)
        try:
            answer = handler(await _read(request, get_type_hints(handler)["asked"]))
            return self._respond(await answer if inspect.isawaitable(answer) else answer)
        except TrollbridgeError as error:
            return _problem(str(error), 400)
        except Exception:
            log.exception("The console's call %r failed", request.path_params["call"])
            return _problem(BUG, 500)

    def _respond(self, answer: object) -> Response:
        if isinstance(answer, Response):
            return answer
        if callable(answer):
            return StreamingResponse(self._reports(answer), media_type="application/x-ndjson")
        return Response(to_json(answer), media_type="application/json")

    async def _reports(self, job: Job) -> AsyncIterator[bytes]:
        """When the page hangs up, this is stopped, and so is the job."""
        async with aclosing(self._workers.run(job)) as reports:
            async for report in reports:
                yield to_json(report) + b"\n"


async def _read(request: Request, shape: type[Message]) -> Message:
    body = await read_body(request)
    if len(body) > MAX_MESSAGE:
        raise Refusal(f"That is over {MAX_MESSAGE // 2**20} MiB. Try it with less.")
    try:
        return shape.model_validate_json(body)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = str(first["loc"][-1])[:40] if first["loc"] else "that call"
        raise Refusal(f"The bridge cannot use {place}: {first['msg']}. Correct it, and try again.") from None


def _problem(text: str, status: int) -> Response:
    return JSONResponse({"problem": text}, status)

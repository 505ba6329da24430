"""One person at a real MapTool with the add-on: what they press, and what they see."""

import html
import re

from trollbridge_adapters.maptool import ADAPTER

from .program import MapTool


def as_text(message):
    return " ".join(
        html.unescape(
            re.sub(r"</?(div|td)[^>]*>", " ", re.sub(r"</?(?!div|td)\w[^>]*>", "", message))
        ).split()
    )


class Seat(MapTool):
    def __init__(self, home):
        super().__init__(home)
        self.home = home
        self.messages = []

    def start_campaign(self):
        """A new default campaign, with the add-on imported."""
        while self.dialog():
            self.cancel()
        self.do("new-campaign")
        self.do("allow", True)
        self.hear()
        self.messages.clear()
        self.import_add_on()

    def import_add_on(self):
        self.do("import", str(ADAPTER.install(self.home).path))

    def set_up(self, host, ruleset, **ticks):
        self.do("link", "macro://setUp@lib:trollbridge/none/?")
        if "Code" in self.dialog():
            self.submit({"Code": host.bridge.pairing.code, "Port": str(host.port)})
        self.submit({"Rule set": self.item("Rule set", ruleset), **ticks})
        return self.hear()

    def hear(self):
        """What chat has shown since the last time, as plain text. A button's own empty line is not shown."""
        new = [message for message in self.do("chat") if not re.search("\x02\\s*\x03", message)]
        self.messages += new
        return "\n".join(map(as_text, new))

    def item(self, label, start):
        """The shortest entry of a list that starts so."""
        items = self.dialog()[label]["items"]
        found = [item for item in items if item.strip().lower().startswith(start.lower())]
        assert found, f"{start} is not among {items}"
        return min(found, key=len)

    def press(self, button, *selected, **boxes):
        return self.press_with(button, selected, boxes)

    def press_with(self, button, selected, boxes):
        """Selects, presses, fills in the dialog if one opens, and gives what chat then shows."""
        self.select(*selected)
        self.do("press", button)
        if fields := self.dialog():
            values = {}
            for start, value in boxes.items():
                label = start if start in fields else next(name for name in fields if name.startswith(start))
                values[label] = self.item(label, value) if isinstance(fields[label], dict) else value
            self.submit(values)
        else:
            assert not boxes, f"no dialog opened; chat says {self.hear()}"
        assert self.dialog() is None
        return self.hear()

    def links(self):
        """Every link in chat, by its text. A later one hides an earlier."""
        found = re.findall(r"""<a href=(["'])(.*?)\1>(.*?)</a>""", "".join(self.messages))
        return {html.unescape(text): target for _, target, text in found}

    def click_link(self, start):
        links = self.links()
        self.do("link", links[next(text for text in links if text.startswith(start))])
        return self.hear()

    def buttons(self):
        return self.json('getMacros("json", "campaign")')

    def _of(self, token, call):
        return self.evaluate(f'{call} "{token}", json.get(getTokenMapIDs("{token}", "json"), 0))')

    def property(self, token, name):
        return self._of(token, f'"t:" + getRawProperty("{name}",').removeprefix("t:")

    def states(self, token):
        return set(re.findall(r'"(.*?)"', self._of(token, 'getTokenStates("json", "*",')))

    def bar(self, token):
        share = self._of(token, 'getBar("Health",')
        return float(share) if share else None

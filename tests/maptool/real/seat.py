"""One person at a real MapTool with the add-on: what they press, and what they see."""

import html
import re
import time

from trollbridge_adapters.maptool import ADAPTER
from trollbridge_adapters.maptool.standin import MapToken

from .program import MapTool, wait_for

DICE = "Dice rolled by hand"


def as_text(message):
    spaced = re.sub(r"</?(div|td|br)[^>]*>", " ", message)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spaced)).split())


def links_in(page):
    """Every link by its text. A later one hides an earlier."""
    found = re.findall(r"""<a href=(["'])(.*?)\1>(.*?)</a>""", page, re.DOTALL)
    return {as_text(text): target for _, target, text in found}


def shortest(texts, start):
    found = [text for text in texts if " ".join(text.split()).lower().startswith(start.lower())]
    assert found, f"{start} is not among {list(texts)}"
    return min(found, key=len)


class Seat(MapTool):
    def __init__(self, home):
        super().__init__(home)
        self.messages = []
        self._last_press = None
        self._pressed_at = 0

    def leave(self):
        while self.dialog():
            self.cancel()
        self.do("new-campaign")

    def start_campaign(self):
        """A new default campaign, with the add-on imported."""
        self.leave()
        self.do("allow", True)
        self.forget_chat()
        self.import_add_on()

    def forget_chat(self):
        self.hear()
        self.messages.clear()
        self._pressed_at = 0

    def import_add_on(self):
        self.do("import", str(ADAPTER.install(self.home).path))

    def set_up(self, host, ruleset=None, ac=None, **boxes):
        """Asked which way the tokens' AC runs, it answers `ac`, or else the way of the new rules."""
        self.do("link", "macro://setUp@lib:trollbridge/none/?")
        if "Code" in self.dialog():
            self.submit({"Code": host.bridge.pairing.code, "Port": str(host.port)})
        self.fill_in({"Rule set": ruleset} if ruleset else {})
        self.fill_in(boxes)
        if asked := self.dialog():
            label = shortest(asked, "These rules use")
            self.fill_in({label: ac or label.split()[3]})
        return self.hear()

    def hear(self):
        """What chat has shown since the last time, as plain text. A button's own empty line is not shown."""
        new = [message for message in self.do("chat") if not re.search("\x02\\s*\x03", message)]
        self.messages += new
        assert "Error trace" not in "".join(new), "".join(new)
        return "\n".join(map(as_text, new))

    def awaits(self, words):
        """All that chat has shown since the last press, once those words have come from another client."""

        def shown():
            self.hear()
            text = "\n".join(map(as_text, self.messages[self._pressed_at :]))
            return words in text and text

        return wait_for(shown)

    def shown(self):
        """What each box and list of the open dialog shows, by its label."""
        fields = self.dialog().items()
        return {label: str(box["chosen"] if isinstance(box, dict) else box).strip() for label, box in fields}

    def fill_in(self, boxes):
        """Boxes and the entries of lists go by their first words."""
        fields, values = self.dialog(), {}
        for start, value in boxes.items():
            label = shortest(fields, start)
            values[label] = (
                shortest(fields[label]["items"], value) if isinstance(fields[label], dict) else value
            )
        self.submit(values)

    def press(self, button, *selected, **boxes):
        return self.press_with(button, selected, boxes)

    def press_with(self, button, selected, boxes):
        """Selects, presses, fills in the dialog if one opens, and gives what chat then shows."""
        if self._last_press == (button, selected, boxes):
            time.sleep(0.5)  # or the bridge would take it for a double click
        self._last_press = (button, selected, boxes)
        self._pressed_at = len(self.messages)
        self.select(*selected)
        self.do("press", button)
        if self.dialog():
            self.fill_in(boxes)
        else:
            assert not boxes, f"no dialog opened; chat says {self.hear()}"
        assert self.dialog() is None
        return self.hear()

    def links(self):
        return links_in("".join(self.messages))

    def panel(self):
        return as_text(self.do("panel"))

    def click_in_panel(self, start):
        return self.click_link(start, links_in(self.do("panel")))

    def hover(self, token):
        self.do("hover", token)
        return self.panel()

    def click_link(self, start, links=None):
        links = links or self.links()
        self.do("link", links[shortest(links, start)])
        return self.hear()

    def buttons(self):
        panels = ["campaign", "gm"] if self.evaluate("isGM()") == "1" else ["campaign"]
        return [label for panel in panels for label in self.json(f'getMacros("json", "{panel}")')]

    def look_at(self, address):
        """A token as MapTool itself holds it."""
        token = self.do("look", address)
        for note in ("boxes", "buttons", "pressed", "target"):  # what the macros keep for themselves
            token["properties"].pop(f"Trollbridge {note}", None)
        return MapToken(**token | {"owners": tuple(token["owners"]), "states": set(token["states"])})

    def hp(self, address):
        return int(self.look_at(address).properties["HP"])

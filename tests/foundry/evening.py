"""A running bridge, a stand-in for Foundry with the real module installed, and people at their pages."""

from contextlib import ExitStack

from tests.browser import PATIENCE
from tests.foundry.sources import scripts_for
from tests.foundry.world_server import WorldServer
from trollbridge.dice import seeded_draw
from trollbridge.rulesets import Library
from trollbridge.server import Bridge, running
from trollbridge_adapters.foundry import ADAPTER

API = "game.modules.get('trollbridge').api"
LIBRARY = Library()
VERSIONS = {  # of each system, by Foundry's own
    "ose": {13: "2.2.2", 14: "2.2.2"},
    "swords-wizardry": {13: "3.2.1", 14: "4.0.0"},
    "dnd5e": {13: "5.3.3", 14: "6.0.6"},
    "basicfantasyrpg": {13: "r15", 14: "r15"},
    "worldbuilding": {13: "0.8.2", 14: "0.8.2"},
}
UNTIL = """async ([argument, patience]) => {
  const pause = () => scheduler.postTask(() => {}, { delay: 5 }); // the stand-in holds timeouts
  for (const end = Date.now() + patience; Date.now() < end; await pause()) {
    const found = (CONDITION);
    if (typeof found === "function" ? found(argument) : found) return;
  }
  throw new Error("It never came true");
}"""
CATCH_UP = "await (await import('./store.js')).catchUp()"
ANSWER_DIALOG = """([name, value]) => {
  const box = document.querySelector(`dialog [name=${name}]`);
  if (box) Object.assign(box, { value }).form.querySelector("footer button").click();
  return box;
}"""


class Evening:
    def __init__(self, tabs, folder, system, generation, library=LIBRARY):
        self.faces = []  # the next dice that the bridge rolls
        self.port = 0
        self.face = None  # or else what every die shows, given its sides
        self._tabs, self._folder, self._library = tabs, folder, library
        self._chance = seeded_draw(1)
        self._serving = ExitStack()
        modules = ADAPTER.install(folder / "Data").path.parent
        version = VERSIONS[system][generation]
        self.world = WorldServer(modules, system=system, system_version=version, generation=generation)
        self.world.scripts += scripts_for(system)
        self.start_bridge()

    def close(self):
        self.stop_bridge()
        self.world.close()

    def start_bridge(self):
        self.bridge = Bridge(self._folder / "bridge", self._library, draw=self._draw)
        self.port = self._serving.enter_context(running(self.bridge, self.port))

    def stop_bridge(self):
        self._serving.close()

    def _draw(self, count, sides):
        if self.face:
            return [self.face(sides)] * count
        return [self.faces.pop(0) if self.faces else self._chance(1, sides)[0] for _ in range(count)]

    def join(self, user):
        """A new tab in that user's browser."""
        page = self._tabs.lend(user)
        page.goto(f"{self.world.url}/?user={user}&port={self.port}")
        seat = Seat(page)
        seat.until("globalThis.game?.ready")
        return seat

    def begin(self, ruleset):
        """The GM's first launch: the pairing code, then the rule set."""
        gm = self.join("gm")
        for box in (["code", self.bridge.pairing.code], ["ruleset", ruleset]):
            gm.until(ANSWER_DIALOG, box)
        gm.until(f"{API}.actions().length")
        return gm

    def stored(self, uuid, path):
        """A value as Foundry's server has saved it."""
        value = self.world.documents[uuid]
        for key in path.split("."):
            value = value.get(key)
        return value


class Seat:
    """One tab."""

    def __init__(self, page):
        self.page = page
        self.run = page.evaluate
        self.cards = page.locator(".chat-message")
        self.notices = page.locator("#notifications .warning")
        self.dialog = page.locator("dialog")
        self.indicator = page.locator(".tb-indicator")

    def until(self, condition, argument=None):
        """An expression, or a function of the argument. Playwright's own waiting costs far more."""
        self.run(UNTIL.replace("CONDITION", condition), [argument, PATIENCE])

    def run_timeouts(self):
        """Ends every wait of the module's. None ends by itself."""
        self.run("async () => (await import('./timers.js')).runTimeouts()")

    def catch_up(self):
        """Afterwards this page shows all that any other has saved."""
        self.run(f"async () => {CATCH_UP}")

    def until_connected(self):
        self.until(f"globalThis.game?.ready && {API}.isConnected()")

    def place(self, actor, *, count=1, **token):
        """Makes an actor and its tokens, and gives their addresses. Only characters are linked."""
        token = {"actorLink": actor["type"] == "character"} | token
        script = """async ([data, count, token]) => {
          const actor = await Actor.create(data, { keepId: true });
          const tokens = Array.from({ length: count }, (_, n) => ({
            name: count > 1 ? `${data.name} ${n + 1}` : data.name,
            actorId: actor.id,
            x: 100 * (canvas.scene.tokens.size + n),
            ...token,
          }));
          return (await canvas.scene.createEmbeddedDocuments("Token", tokens)).map((made) => made.actor.uuid);
        }"""
        addresses = self.run(script, [actor, count, token])
        return addresses if count > 1 else addresses[0]

    def choose(self, selected=(), targeted=()):
        self.catch_up()
        script = """(lists) => {
          const token = (address) => canvas.scene.tokens.find(({ actor }) => actor.uuid === address).object;
          canvas.tokens.controlled = lists[0].map(token);
          game.user.targets = new Set(lists[1].map(token));
        }"""
        self.run(script, [selected, targeted])

    def macro(self, name):
        """Runs a macro by name, until the bridge has its click."""
        self.run("(name) => game.macros.getName(name).execute()", name)

    def open_macro(self, name):
        """Starts a macro that opens a dialog."""
        self.run("(name) => void game.macros.getName(name).execute()", name)

    def click(self, action, actor=None, targets=(), **wishes):
        """As a GM's own macro would. Gives whether the click was sent."""
        wishes = {"actor": actor or "", "targets": list(targets), "again": True, "dialog": False} | wishes
        script = f"async ([action, wishes]) => ({CATCH_UP}, {API}.click(action, wishes))"
        return self.run(script, [action, wishes])

    def submit(self, **boxes):
        """Fills in the dialog that has those boxes, and presses its first button."""
        dialog = self.dialog.filter(has=self.page.locator(f'[name="{next(iter(boxes))}"]'))
        dialog.evaluate("(dialog) => dialog.querySelector('details')?.setAttribute('open', '')")
        for name, value in boxes.items():
            box = dialog.locator(f'[name="{name}"]')
            if isinstance(value, bool):
                box.set_checked(value)
            elif box.evaluate("(box) => box.localName") == "select":
                box.select_option(value)
            else:
                box.fill(str(value))
        dialog.locator("footer button").first.dispatch_event("click")

    def use(self, name, **boxes):
        """Runs a macro and fills in its dialog, until the result is in chat."""
        self.open_macro(name)
        self.submit(**boxes)
        self.settle()

    def press(self, label):
        """Presses the latest such button in chat."""
        self.catch_up()
        self.cards.get_by_role("button", name=label).last.dispatch_event("click")

    def value(self, address, path):
        """A value as this page's sheet shows it."""
        return self.run(
            "([address, path]) => foundry.utils.getProperty(fromUuidSync(address), path)", [address, path]
        )

    def until_value(self, address, path, value):
        script = (
            "([address, path, value]) => foundry.utils.getProperty(fromUuidSync(address), path) === value"
        )
        self.until(script, [address, path, value])

    def edit(self, address, changes):
        self.run(
            "async ([address, changes]) => void (await fromUuidSync(address).update(changes))",
            [address, changes],
        )

    def sheet(self, address):
        """Opens it, in place of any other."""
        self.catch_up()
        script = """(address) => {
          document.querySelector(".sheet")?.remove();
          fromUuidSync(address).sheet.render(true);
        }"""
        self.run(script, address)
        return self.page.locator(".sheet")

    def roll(self, address, weapon, targets=(), faces=()):
        """Clicks a weapon on a sheet. `faces` are for the game system's own dice."""
        self.choose(targeted=targets)
        script = """(faces) => {
          const { now } = Date;
          Date.now = () => now() + 1000; // so that it is no double click
          CONFIG.faces = faces;
        }"""
        self.run(script, list(faces))
        self.sheet(address).get_by_text(weapon, exact=True).dispatch_event("click")

    def hud(self, address):
        self.catch_up()
        script = """async (address) => {
          const { openHUD } = await import("./sheets.js");
          openHUD(canvas.scene.tokens.find(({ actor }) => actor.uuid === address));
        }"""
        self.run(script, address)
        return self.page.locator("#token-hud")

    def type_in(self, box, text):
        box.evaluate("(box, value) => void (box.value = value)", str(text))
        box.dispatch_event("change")

    def bar(self, address, text):
        self.type_in(self.hud(address).locator("input"), text)

    def icons(self, address):
        return set(self.run("(address) => [...fromUuidSync(address).statuses]", address))

    def wounds(self, address):
        script = (
            "(address) => fromUuidSync(address).effects.filter((e) => e.flags.trollbridge).map((e) => e.name)"
        )
        return self.run(script, address)

    def tracker(self, step):
        """Steps the tracker, and waits for the bridge to have dealt with it."""
        self.run(f"async () => void (await game.combat.{step}())")
        self.settle()

    def settle(self):
        """Messages go to the bridge in order, so once this one is answered all before it are done."""
        bridge = "(await import('./modules/trollbridge/bridge.js'))"
        self.run(f"async () => ({CATCH_UP}, {bridge}.send({{ type: 'next' }}))")

"""A browser profile for each user. Tabs are lent again, since a new one costs more than most tests."""

from collections import defaultdict

from tests.browser import PATIENCE, watch


class Tabs:
    def __init__(self, browser):
        self.errors = []
        self._browser = browser
        self._contexts = {}
        self._idle = defaultdict(list)

    def lend(self, user):
        if self._idle[user]:
            return self._idle[user].pop()
        if user not in self._contexts:
            self._contexts[user] = self._browser.new_context(viewport={"width": 1100, "height": 800})
            self._contexts[user].set_default_timeout(PATIENCE)
        page = self._contexts[user].new_page()
        watch(page, self.errors)
        return page

    def take_back(self):
        """Gives the errors that the tabs have had. Keys need no clearing: each world has its own."""
        for user, context in self._contexts.items():
            for page in context.pages:
                if page not in self._idle[user]:
                    page.goto("about:blank")
                    self._idle[user].append(page)
        errors = self.errors.copy()
        self.errors.clear()
        return errors

"""The root of every error that a user is meant to read."""


class TrollbridgeError(Exception):
    """Its message names the cause and says what to do next. Anything else that is raised is a bug."""


class Refusal(TrollbridgeError):
    """A click that cannot be carried out. Nothing has changed."""

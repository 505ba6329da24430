"""A package, so that one browser serves all these tests and is closed after the last."""

"""Ways to find things on the console's pages."""

from playwright.sync_api import expect

expect.set_options(
    timeout=30_000
)  # a calculation must first start its process, on a machine that may be busy


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)

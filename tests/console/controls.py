"""Ways to find things on the console's pages."""


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def follow(page, name):
    """Clicks a link and waits for the view to go, since the next may have a control of the same name."""
    view = page.locator(".view").element_handle()
    link(page, name).click()
    page.wait_for_function("view => !view.isConnected", arg=view)

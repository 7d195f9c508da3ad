import pytest

from tests.reports.order_page.phone import SCREEN, Phone


@pytest.fixture(scope="module")
def tab(browser):
    """One for all of a file's tests, since opening a window costs more than most of them."""
    with browser.new_context(viewport=SCREEN, has_touch=True, offline=True) as context:
        page = context.new_page()
        page.set_default_timeout(30_000)
        yield page


@pytest.fixture
def phone(tab):
    """The test fails on any console message or error, or if the page asks for anything but a file."""
    trouble = []
    listeners = {
        "console": lambda message: trouble.append(message.text),
        "pageerror": lambda error: trouble.append(error.stack),
        "request": lambda request: request.url.startswith(("file:", "data:", "mailto:")) or trouble.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield Phone(tab)
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    tab.evaluate("location.protocol === 'file:' && localStorage.clear()")
    assert not trouble


@pytest.fixture
def published(host):
    host.configure(archive_url=host.home.archive.as_uri())
    return host

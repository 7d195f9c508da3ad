import pytest

from tests.reports.order_page.phone import SCREEN, Phone


@pytest.fixture
def phone(browser):
    """The test fails on any console message or error, or if the page asks for anything but a file."""
    trouble = []
    with browser.new_context(viewport=SCREEN, has_touch=True, offline=True) as context:
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error.stack))
        page.on(
            "request",
            lambda request: request.url.startswith(("file:", "data:", "mailto:")) or trouble.append(request.url),
        )
        yield Phone(page)
    assert not trouble


@pytest.fixture
def published(host):
    host.configure(archive_url=host.home.archive.as_uri())
    return host

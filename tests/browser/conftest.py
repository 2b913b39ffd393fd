import browsing
import pytest


@pytest.fixture(scope="module")
def browser():
    if not browsing.find_chromium():
        pytest.skip("no Chromium or Chrome on the PATH: install one, or set CHROMIUM to its program")
    with browsing.chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    page = browsing.new_page(browser)
    yield page
    page.close()

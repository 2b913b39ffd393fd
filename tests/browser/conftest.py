import browsing
import pytest

from lecturelib import cli
from lecturelib.site.runtime import runtime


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


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    try:
        runtime()
    except ValueError as lack:  # of npm, or of a network
        pytest.skip(str(lack))
    folder = tmp_path_factory.mktemp("host") / "some one" / "course"
    cli.main(["site", str(folder)])
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    with browsing.plain_server(site_folder.parents[1]) as address:
        yield address + "some%20one/course/"

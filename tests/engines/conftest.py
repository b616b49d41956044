import pytest

from tests.support.engines import ENGINES, Window


@pytest.fixture(params=[pytest.param(name, marks=pytest.mark.browser) for name in ENGINES])
def driver(request):
    start, programs, advice = ENGINES[request.param]
    if not all(programs):
        pytest.skip(advice)
    with start() as started:
        started.set_window_size(500, 900)
        yield started


@pytest.fixture
def window(server, driver):
    return Window(driver, server)

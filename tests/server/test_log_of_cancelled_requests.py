import asyncio
import logging

import pytest

from starledger.server.logs import Formatter


@pytest.mark.parametrize(("kind", "is_traced"), [(asyncio.CancelledError, False), (ValueError, True)])
def test_a_client_that_leaves_early_puts_no_traceback_in_the_log(kind, is_traced):
    with pytest.raises(kind) as raised:
        raise kind
    record = logging.makeLogRecord({"msg": "Never retrieved", "exc_info": (kind, raised.value, raised.tb)})
    assert ("Traceback" in Formatter().format(record)) == is_traced

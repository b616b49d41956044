from tests.access.row import SEATED, Row

ROWS = [Row("search", SEATED)]

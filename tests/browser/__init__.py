"""The report in real browsers. A test is skipped if its browser is not on PATH, unless ET_SQL_REQUIRE_BROWSER is set."""

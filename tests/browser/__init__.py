"""The report in real browsers. Skipped without them on PATH, unless ET_SQL_REQUIRE_BROWSER is set."""

"""The methods of `Engine` for this package."""

from os import PathLike
from typing import Unpack

from et_sql.errors import EtSqlError
from et_sql.loading.files import expand
from et_sql.loading.loader import Loader
from et_sql.loading.options import Counts, Options, Reading
from et_sql.session import Session


class Loading(Session):
    """Reads files and tables into posts."""

    def load(self, *files: str | PathLike[str], **options: Unpack[Options]) -> Counts:
        """Add the posts of files, folders, globs or `-` (standard input): all of them or, on an error, none.

        `text`, `time`, `id` and `author` name columns, or number them from 1. `date_order` (dmy or mdy),
        `input_zone` and `encoding` settle what a file leaves unclear. `undated` accepts posts with no times.
        """
        if not files:
            raise EtSqlError("Name at least one file to load.")
        reading, paths = self._reading(options), expand(files)
        with self.store.writing():
            return Loader(self.store, reading).load(paths)

    def _reading(self, options: Options) -> Reading:
        reading = Reading(**options)
        known = "select count(*) from pg_timezone_names() where lower(name) = lower($zone)"
        if reading.input_zone and not self.runner.value(known, {"zone": reading.input_zone}):
            raise EtSqlError(f"There is no time zone {reading.input_zone}. Name one such as Europe/London.")
        return reading

"""The `et-sql` command: a thin layer over `Engine`. Nothing here imports DuckDB until a command runs."""

import os
import sys
from importlib import import_module
from pkgutil import iter_modules

from et_sql.cli import commands
from et_sql.cli.app import app
from et_sql.cli.terminal import plain
from et_sql.errors import EtSqlError

for _module in iter_modules(commands.__path__):
    import_module(f"{commands.__name__}.{_module.name}")


def main() -> None:
    try:
        app()
    except EtSqlError as error:
        sys.exit(f"error: {plain(str(error), lines=True)}")
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

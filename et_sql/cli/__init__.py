"""The `et-sql` command: a thin layer over `Engine`. Nothing here imports DuckDB until a command runs."""

import copy
import io
import sys
from importlib import import_module
from pkgutil import iter_modules

from et_sql.cli import commands
from et_sql.cli.app import app
from et_sql.cli.faults import explained

for _module in iter_modules(commands.__path__):
    import_module(f"{commands.__name__}.{_module.name}")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows a pipe or a file would get a legacy code page
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    # Typer would build the options of every command, to run one.
    named = copy.copy(app)
    named.registered_commands = [one for one in app.registered_commands if [one.name] == sys.argv[1:2]]
    with explained():
        (named if named.registered_commands else app)()

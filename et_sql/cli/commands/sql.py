"""The commands that run SQL and show it."""

from typing import Annotated

from typer import Argument

from et_sql.cli.app import command
from et_sql.cli.database import Database
from et_sql.cli.method import Method
from et_sql.cli.output import FormatOption, print_rows
from et_sql.errors import EtSqlError


@command("Warehouse")
def query(
    sql: Annotated[str, Argument(help="A query. Result tables need no schema before their names.")],
    database: Database,
    format: FormatOption = "table",
) -> None:
    """Run SQL on the results. It cannot change the database."""
    with database.open(read_only=True) as engine:
        engine.register_functions()
        if (rows := engine.query(sql)) is not None:
            print_rows(rows, format)


@command("Warehouse")
def explain(
    method: Method,
    database: Database,
    step: Annotated[str | None, Argument(help="One step's name; all steps by default.")] = None,
    format: FormatOption = "table",
) -> None:
    """Print the SQL of each step of detect."""
    from et_sql.engine import Engine
    from et_sql.settings import Settings

    settings = method.settings
    with database.open(read_only=True) if database.db else Engine(schema=database.schema) as engine:
        steps = engine.explain(None if settings == Settings() else settings)
        if step:
            from duckdb import ColumnExpression, ConstantExpression

            names = [name for name, _ in steps.fetchall()]
            if step not in names:
                raise EtSqlError(f"There is no step {step!r}. The steps are {', '.join(names)}.")
            steps = steps.filter(ColumnExpression("step") == ConstantExpression(step))
        if format == "table":
            print("\n\n".join(f"-- Step: {name}\n{sql};" for name, sql in steps.fetchall()))
        else:
            print_rows(steps, format)

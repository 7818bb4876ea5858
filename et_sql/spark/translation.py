"""Translates a step from DuckDB's SQL to Spark's."""

import re
from collections.abc import Mapping
from typing import Any

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.annotate_types import annotate_types
from sqlglot.optimizer.qualify import qualify
from sqlglot.schema import MappingSchema

from et_sql.core.runner import Values
from et_sql.spark.dialects import FromDuckDB, ToSpark
from et_sql.spark.patterns import for_java

# What a step reads in place of `read_parquet(...)`.
FILE_ROWS = "file_rows"

Columns = Mapping[str, str]  # Spark's types, by name


def translate(sql: str, values: Values, tables: Mapping[str, Columns]) -> tuple[str, dict[str, Any]]:
    """Spark's SQL, and the values to bind to it."""
    query = sqlglot.parse_one(sql, dialect=FromDuckDB)
    for reader in list(query.find_all(exp.ReadParquet)):
        reader.replace(exp.to_identifier(FILE_ROWS))
    for cte in query.find_all(exp.CTE):
        cte.set("materialized", None)
    _unchain_calls(query)
    # With every column spelled out, `exclude`, `replace`, `using` and reused aliases are gone.
    types = {
        table: {name: _type(kind) for name, kind in columns.items()} for table, columns in tables.items()
    }
    schema = MappingSchema(dict(types), dialect=FromDuckDB)
    query = annotate_types(qualify(query, schema=schema, dialect=FromDuckDB), schema, dialect=FromDuckDB)
    for union in reversed(list(query.find_all(exp.Union))):
        _line_up(union)
    for select in query.find_all(exp.Select):
        _zip_unnests(select)
    bound = _bind(query, values)
    for call in query.find_all(exp.Anonymous):
        if call.name.startswith("regexp_"):
            _rewrite_pattern(call, bound)
    return query.sql(ToSpark, comments=False, unsupported_level=sqlglot.ErrorLevel.RAISE), bound


def _type(kind: str) -> exp.DataType:
    """Spark does not quote the names of a struct's fields, so those cannot be parsed."""
    return exp.DataType.build("unknown" if "struct<" in kind else kind, dialect="spark")


def _unchain_calls(query: exp.Expr) -> None:
    """`(a).f(b)` is `f(a, b)`."""
    for dot in reversed(list(query.find_all(exp.Dot))):
        if isinstance(call := dot.expression, exp.Anonymous):
            for cast in dot.this.find_all(exp.Cast):
                if isinstance(cast.this, exp.Identifier):
                    cast.set("this", exp.column(cast.this))
            dot.replace(exp.Anonymous(this=call.this, expressions=[dot.this, *call.expressions]))


def _line_up(union: exp.Union) -> None:
    """`union by name` becomes a plain union of the same columns."""
    if union.args.pop("by_name", None):
        names = union.left.named_selects
        columns = (exp.column(name, quoted=True) for name in names)
        union.set("expression", exp.select(*columns).from_(union.right.subquery("lined_up")))


def _zip_unnests(select: exp.Select) -> None:
    """DuckDB unnests the lists of one select side by side. Spark would give every combination."""
    unnests = [column for column in select.expressions if isinstance(column.unalias(), exp.Explode)]
    if len(unnests) > 1:
        zipped = exp.Anonymous(this="arrays_zip", expressions=[column.this.this for column in unnests])
        names = [column.args["alias"] for column in unnests]
        unnests[0].replace(exp.Aliases(this=exp.Inline(this=zipped), expressions=names))
        for column in unnests[1:]:
            column.pop()


def _bind(query: exp.Expr, values: Values) -> dict[str, Any]:
    """A list becomes a parameter for each item."""
    bound: dict[str, Any] = {}
    for parameter in list(query.find_all(exp.Placeholder)):
        name, value = parameter.name, values[parameter.name]
        if isinstance(value, list):
            items = {f"{name}_{place}": item for place, item in enumerate(value)}
            parameter.replace(exp.Array(expressions=[exp.Placeholder(this=item) for item in items]))
            bound |= items
        else:
            bound[name] = value
    return bound


def _rewrite_pattern(call: exp.Anonymous, bound: dict[str, Any]) -> None:
    given = call.expressions[1]
    pattern = for_java(bound[given.name] if isinstance(given, exp.Placeholder) else given.name)
    if call.name == "regexp_replace":
        replacement, *flags = call.expressions[2:]
        text = re.sub(r"\\(\d)", r"$\1", replacement.name.replace("$", r"\$"))
        if not flags:  # Spark replaces every match, so the first one takes the rest of the text with it
            pattern, text = f"(?:{pattern})(?<rest>(?s:.*))", text + "${rest}"
        replacement.replace(exp.Literal.string(text))
    name = f"pattern_{len(bound)}"
    bound[name] = pattern
    given.replace(exp.Placeholder(this=name))

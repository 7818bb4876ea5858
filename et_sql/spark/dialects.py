"""sqlglot's two dialects, corrected wherever its translation would fail, or run and give other results."""

import re
from collections.abc import Callable
from typing import Any, ClassVar

from sqlglot import exp
from sqlglot.dialects.duckdb import DuckDB
from sqlglot.dialects.spark import Spark
from sqlglot.generators.spark import SparkGenerator
from sqlglot.parsers.duckdb import DuckDBParser

_MICROSECONDS = "unix_micros(cast({0} as timestamp))"
_FROM_MICROSECONDS = "cast(timestamp_micros(cast({0} as bigint)) as timestamp_ntz)"
_TIME_PARTS = {
    "%Y": "yyyy",
    "%m": "MM",
    "%b": "MMM",
    "%d": "dd",
    "%H": "HH",
    "%M": "mm",
    "%S": "ss",
    "%a": "",
}

# DuckDB's functions in Spark's SQL. Times have no zone, and the session's is UTC.
_FUNCTIONS = {
    "any_value": "any_value({0}, true)",
    "chr": "case when {0} between 0 and 55295 or {0} between 57344 and 1114111 "
    "then decode(unhex(concat('0000feff', lpad(hex({0}), 8, '0'))), 'UTF-32') end",
    "concat": "concat_ws('', {all})",
    "concat_ws": "concat_ws({all})",
    "date_trunc": "cast(date_trunc({0}, {1}) as timestamp_ntz)",
    "decode": "try_validate_utf8(cast({0} as string))",
    "epoch": f"({_MICROSECONDS} / 1e6)",
    "epoch_us": _MICROSECONDS,
    "greatest": "greatest({all})",
    "hash": "xxhash64({all})",
    "least": "least({all})",
    "len": "size({0})",
    "list_distinct": "array_distinct({0})",
    # Spark would give İ a combining dot, and a Σ at the end of a word its final form.
    "lower": "lower(replace(replace({0}, 'İ', 'i'), 'Σ', 'σ'))",
    "make_timestamp": _FROM_MICROSECONDS,
    "md5_number_lower": "cast(conv(regexp_replace(md5({0}), '.{{16}}(..)(..)(..)(..)(..)(..)(..)(..)', "
    "'$8$7$6$5$4$3$2$1'), 16, 10) as decimal(20))",
    "prefix": "startswith({0}, {1})",
    "range": "sequence(0, {0} - 1)",
    "regexp_extract": "regexp_extract({0}, {1}, {2})",
    "regexp_extract_all": "regexp_extract_all({0}, {1}, {2})",
    "regexp_full_match": r"regexp_like({0}, concat('^(?:', {1}, ')\\z'))",
    "regexp_matches": "regexp_like({0}, {1})",
    "regexp_replace": "regexp_replace({0}, {1}, {2})",
    "strlen": "octet_length({0})",
    "suffix": "endswith({0}, {1})",
    "to_seconds": "make_dt_interval(0, 0, 0, {0})",
    "trim": r"regexp_replace({0}, '^\\p{{Zs}}+|\\p{{Zs}}+\\z', '')",
}


def _anonymous(generator: SparkGenerator, call: exp.Anonymous) -> str:
    name, arguments = call.name.lower(), [f"({generator.sql(argument)})" for argument in call.expressions]
    if name in _SPECIAL:
        return _SPECIAL[name](generator, *call.expressions)
    if name not in _FUNCTIONS:
        return generator.anonymous_sql(call)
    return _FUNCTIONS[name].format(*arguments, "0", all=", ".join(arguments))  # 0 where one is left out


def _first(generator: SparkGenerator, ordered: exp.Expr) -> str:
    """The value that sorts first. A key that sorts downwards must be a number."""
    keys = (
        f"{'-' if key.args.get('desc') else ''}({generator.sql(key.this)})" for key in ordered.expressions
    )
    return f"min_by({generator.sql(ordered.this)}, struct({', '.join(keys)}))"


def _quantile(generator: SparkGenerator, value: exp.Expr, share: exp.Expr) -> str:
    if isinstance(share, exp.Array):
        return f"array({', '.join(_quantile(generator, value, each) for each in share.expressions)})"
    # A hair less, since 0.84 of a count is exact in DuckDB, and in Spark may come out above a whole number.
    picked = f"percentile_disc({generator.sql(share)} - 1e-13) within group (order by {{0}})"
    if value.is_type(*exp.DataType.TEMPORAL_TYPES):
        picked = _FROM_MICROSECONDS.format(picked.format(_MICROSECONDS))
    return picked.format(generator.sql(value))


def _round(generator: SparkGenerator, number: exp.Expr, places: exp.Expr | None = None) -> str:
    """DuckDB rounds a double's exact value, so 0.15, which is a little less, gives 0.1.

    Spark's `round` gives 0.2. Its `format_number` is exact, but takes a true half to the even side.
    """
    value, digits = f"cast({generator.sql(number)} as double)", int(places.name) if places else 0
    is_half = f"pmod({value} * {2 ** (digits + 1)}, 2) = 1"
    exact = f"cast(format_number({value}, '0.{'0' * digits}') as double)"
    return f"if({is_half}, round({value}, {digits}), {exact})"


def _timezone(generator: SparkGenerator, zone: exp.Expr, time: exp.Expr) -> str:
    """A time on a zone's clock as a time in UTC; or, given a time that has a zone, the other way."""
    name = generator.sql(zone)
    if isinstance(time, exp.Anonymous) and time.name == "timezone":
        return f"convert_timezone('UTC', {name}, {generator.sql(time)})"
    clock = generator.sql(time)
    if zone.name == "UTC":
        return clock
    # When clocks go back and show a time twice, DuckDB takes the later and Spark the earlier.
    later = f"convert_timezone({name}, 'UTC', {clock} + interval 3 hours) - interval 3 hours"
    earlier = f"convert_timezone({name}, 'UTC', {clock})"
    return f"if(convert_timezone('UTC', {name}, {later}) = {clock}, {later}, {earlier})"


def _try(generator: SparkGenerator, attempt: exp.Expr) -> str:
    """Of what is tried, only a cast to a number can fail in Spark. DuckDB's also reads 0x2f."""
    for cast in [cast for cast in attempt.find_all(exp.Cast) if cast.to.is_type("int")]:
        text, kind = generator.sql(cast.this), generator.sql(cast.to)
        hexadecimal = f"conv(nullif(regexp_extract({text}, '^0x0*([0-9a-f]{{1,8}})$', 1), ''), 16, 10)"
        cast.replace(exp.var(f"try_cast(coalesce({hexadecimal}, {text}) as {kind})"))
    return generator.sql(attempt)


def _strptime(generator: SparkGenerator, text: exp.Expr, formats: exp.Expr) -> str:
    """Spark parses no weekday, so a leading one is cut off."""
    attempts = []
    for form in formats.expressions or [formats]:
        start = 5 if form.name.startswith("%a ") else 1
        pattern = re.sub(r"%.|[A-Z]", lambda part: _TIME_PARTS.get(part[0], f"'{part[0]}'"), form.name)
        arguments = (
            f"substring({generator.sql(text)}, {start}), {generator.sql(exp.convert(pattern.strip()))}"
        )
        attempts.append(f"try_to_timestamp({arguments})")
    return f"cast(coalesce({', '.join(attempts)}) as timestamp_ntz)"


_SPECIAL: dict[str, Callable[..., str]] = {
    "first": _first,
    "quantile_disc": _quantile,
    "round": _round,
    "timezone": _timezone,
    "try": _try,
    "try_strptime": _strptime,
}


def _bracket(generator: SparkGenerator, bracket: exp.Bracket) -> str:
    """An item or a slice of a list or a text. Both ends count, from 1, or back from the last at -1."""
    whole, [part] = generator.sql(bracket.this), bracket.expressions
    is_list = bracket.this.is_type("array")
    if not isinstance(part, exp.Slice):
        is_text = bracket.this.is_type(*exp.DataType.TEXT_TYPES) or isinstance(bracket.this, exp.Identifier)
        form = "substring({}, {}, 1)" if is_text else "try_element_at({}, cast({} as int))"
        return form.format(whole, generator.sql(part))
    size = f"{'size' if is_list else 'length'}({whole})"
    first, last = generator.sql(part, "this") or "1", generator.sql(part, "expression") or "-1"
    if re.fullmatch(r"-\d+", last):
        last = f"{size} + 1 {last}"
    return f"{'slice' if is_list else 'substring'}({whole}, {first}, greatest({last} - ({first}) + 1, 0))"


def _division(generator: SparkGenerator, division: exp.Div) -> str:
    """Never of decimals, as in DuckDB."""
    return f"(cast({generator.sql(division.left)} as double) / {generator.sql(division.right)})"


def _contains(generator: SparkGenerator, test: exp.ArrayContains) -> str:
    """Spark looks a value up in a hash table for IN, and would go through a list."""
    if isinstance(test.this, exp.Array):
        return f"({generator.sql(test.expression)} in ({generator.expressions(test.this, flat=True)}))"
    return generator.func("array_contains", test.this, test.expression)


def _others(functions: dict[str, Any]) -> dict[str, Any]:
    return {name: parse for name, parse in functions.items() if name.lower() not in {*_FUNCTIONS, *_SPECIAL}}


class FromDuckDB(DuckDB):
    """Leaves the functions above as they are written."""

    class Parser(DuckDBParser):
        FUNCTIONS = _others(DuckDBParser.FUNCTIONS)
        FUNCTION_PARSERS = _others(DuckDBParser.FUNCTION_PARSERS)


class ToSpark(Spark):
    class Generator(SparkGenerator):
        # Moved to the top, the CTEs of two subqueries could share a name.
        EXPRESSIONS_WITHOUT_NESTED_CTES: ClassVar[set[type[exp.Expr]]] = set()
        TRANSFORMS: ClassVar[dict[type[exp.Expr], Any]] = {
            **SparkGenerator.TRANSFORMS,
            exp.Anonymous: _anonymous,
            exp.ArrayContains: _contains,
            exp.Bracket: _bracket,
            exp.Div: _division,
        }

"""Takes a source's records to clean posts. Files and tables that stay in place share these steps."""

import json
from dataclasses import dataclass
from datetime import datetime
from html.entities import name2codepoint

from et_sql.core.pipeline import Pipeline
from et_sql.errors import EtSqlError
from et_sql.loading import formats
from et_sql.loading.options import DateOrder, NoPosts, Reading
from et_sql.loading.records import Records, Reject

_ENTITIES = "".join(
    f"&{name};{chr(code)}" for name, code in {**name2codepoint, "apos": 39}.items() if code != 38
)


@dataclass(frozen=True)
class Tally:
    posts: int = 0
    skipped: int = 0
    rejected: int = 0
    private: int = 0
    notices: int = 0  # records that delete or replace other posts
    without_id: int = 0
    ids_repeat: bool = False
    first_at: datetime | None = None
    last_at: datetime | None = None


def prepare(work: Pipeline, records: Records, reading: Reading, *, extra: bool = True) -> None:
    """Give `work` what the step cleaned_posts needs. Without `extra`, no other columns are read."""
    mapping = formats.mapping(records, reading)
    reading = mapping.reading
    # A mapping that gives a row for each record keeps their order, so they can be numbered afterwards.
    streamed = None if "unnest(" in mapping.sql else records.stream(work, mapping.fields)
    rows = streamed or records.read(work, mapping.fields, mapping.others if extra else [])
    mapped = f"(\nwith records as {rows}\nfrom (\n{mapping.sql}\n)\n)"
    work.inputs["mapped_posts"] = mapped
    types = {name: kind for name, kind, *_ in work.runner.rows(f"describe from {mapped}", work.values)}
    work.values.update(types=types, entities=_ENTITIES, zone=reading.input_zone, streamed=bool(streamed))
    work.values.update(time_format=reading.time_format, account=mapping.account)
    work.values["include_private"] = reading.include_private
    work.values["filled"] = types.keys() - (() if mapping.has_extra else {"extra"})
    look = types.get("time") == "VARCHAR" and not (streamed or reading.time_format)
    work.values["date_order"] = reading.date_order or (_date_order(work) if look else None)


def clean(work: Pipeline) -> None:
    """Clean the records once, for all the steps that read cleaned_posts."""
    work.make("narrow_posts")
    widened = work.render("narrow_posts", widened=work.table("narrow_posts"))
    work.inputs["cleaned_posts"] = f"(\n{widened.sql}\n)"


def tally(work: Pipeline) -> Tally:
    return Tally(*work.rows("load_tally")[0])


def require_posts(work: Pipeline, tally: Tally, rejects: list[Reject]) -> None:
    account = work.values["account"]
    if tally.posts or tally.private or tally.notices:
        return
    if rejects:
        raise EtSqlError(
            f"No post could be read, with {account}. See line {rejects[0].line}: {rejects[0].reason}."
        )
    if tally.skipped:
        raise NoPosts(f"None of its records has any text, with {account}.")


def rejects(work: Pipeline, records: Records) -> list[Reject]:
    rows = sorted(work.rows("rejected_records"), key=lambda row: row[0])
    return records.locate([Reject(records.name, line, reason) for line, reason in rows])


def store_rejects(work: Pipeline, found: list[Reject]) -> None:
    work.values["rejects"] = json.dumps([vars(reject) for reject in found])
    work.make("new_rejects")
    work.store.append("rejects", work.table("new_rejects"))
    work.drop("new_rejects")


def _date_order(work: Pipeline) -> DateOrder | None:
    """Decided once for the whole source, by the dates that can be read only one way."""
    [(day_first, month_first, either, year_first, either_year)] = work.rows("date_order_evidence")
    if year_first:
        return "ymd"
    if either_year:
        raise EtSqlError(
            f"The date order is unclear: {either_year} could have the year first or last. "
            "Say which with --date-order ymd (year first), dmy (day first) or mdy (month first)."
        )
    settle = "Say which with --date-order dmy (day first) or --date-order mdy (month first)."
    if day_first and month_first:
        raise EtSqlError(f"The date order is unclear: there is both {day_first} and {month_first}. {settle}")
    if either and not (day_first or month_first):
        raise EtSqlError(f"The date order is unclear: {either} could be day first or month first. {settle}")
    return "mdy" if month_first else "dmy" if day_first else None

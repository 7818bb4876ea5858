"""The commands that find events and read them."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, get_args

from typer import Argument, Option

from et_sql.cli import alerting, evidence
from et_sql.cli.app import command
from et_sql.cli.database import Database
from et_sql.cli.event_options import By, Search, time_option
from et_sql.cli.event_tables import TOP_EVENTS, print_details, print_events, print_stories, print_title
from et_sql.cli.inputs import Inputs
from et_sql.cli.method import Method
from et_sql.cli.opinion import print_opinion
from et_sql.cli.output import Format, FormatOption, console, print_json, print_rows, records
from et_sql.cli.scale import Scale
from et_sql.errors import EtSqlError
from et_sql.evidence.choices import Order, Part

if TYPE_CHECKING:
    from et_sql.engine import Engine

_TOP_STORIES = 5
_UNFOLDED = 10

Limit = Annotated[int | None, Option(min=1, help="How many to print: 20 in a table, all in JSON or CSV.")]


@command("Events")
def detect(
    inputs: Inputs,
    method: Method,
    database: Database,
    scale: Scale,
    limit: Limit = None,
    format: FormatOption = "table",
) -> None:
    """Find events and stories, and print the top ones."""
    settings = method.settings
    with database.open(has_input=inputs.given) as engine:
        if scale.is_spark:
            with scale.reading(engine, inputs) as master:
                engine.detect(settings, spark=master, spark_folder=scale.spark_folder)
        else:
            inputs.load_into(engine)
            engine.detect(settings)
        print_top(engine, limit, format)


@command("Events")
def events(
    database: Database,
    stories: Annotated[bool, Option("--stories", help="List stories only.")] = False,
    since: Annotated[datetime | None, time_option("Still going at this UTC time or later.")] = None,
    until: Annotated[datetime | None, time_option("Started before this UTC time.")] = None,
    search: Search = None,
    by: By = None,
    order: Annotated[
        Order | None,
        Option(help="The order to print the top ones in: rank, or with --search the best match."),
    ] = None,
    limit: Limit = None,
    format: FormatOption = "table",
) -> None:
    """List events and stories."""
    with database.open(read_only=True) as engine:
        print_top(engine, limit, format, order, stories, by, since=since, until=until, search=search)


@command("Events")
def show(
    id: Annotated[int, Argument(help="An event's or a story's id.")],
    database: Database,
    part: Annotated[
        Part | None,
        Argument(
            help="List one kind of evidence.",
        ),
    ] = None,
    by: By = None,
    merges: Annotated[bool, Option("--merges", help="Print how the paper's method formed it.")] = False,
    limit: Limit = None,
    format: FormatOption = "table",
) -> None:
    """Open one event or story: when and where, its mood and names, who said it first and who spread it."""
    is_list = part is not None or by is not None
    if merges and is_list:
        raise EtSqlError("--merges goes with no part and no --by.")
    if limit and not is_list:
        raise EtSqlError(f"--limit needs something to list, as in `show {id} posts`.")
    with database.open(read_only=True) as engine:
        if (led_to := alerting.follow(engine, id, format)) is None:
            return
        current = engine.current_id(led_to)
        if current != led_to:
            engine.observer.note(f"{id} has merged into {current}.")
        if format == "table" and not (merges or is_list):
            print_event(engine, current)
            engine.observer.note(f"For more, add one of {', '.join(get_args(Part))}, or --by COLUMN.")
            return
        rows = engine.merges(current) if merges else engine.show(current, part, by=by)
        if merges or format == "csv" or (is_list and format == "json"):
            print_rows(rows.limit(limit) if limit else rows, format)
        elif format == "json":
            opinion = asdict(engine.opinion(current))
            print_json(next(records(rows)) | {"place": opinion["place"], "opinion": opinion})
        else:
            _print_evidence(engine, current, part, records(rows), limit or TOP_EVENTS)


def _print_evidence(
    engine: "Engine", id: int, part: Part | None, rows: Iterator[evidence.Row], most: int
) -> None:
    listed = list(rows) if part != "posts" else list(islice(rows, most + 1))
    print_title(next(records(engine.show(id))))
    if not listed:
        engine.observer.note(f"Its posts have no {'reposts' if part == 'spread' else part}.")
    elif evidence.print_part(part or "groups", listed, most):
        engine.observer.note(f"These are the first {most:,}; --limit shows more, and CSV and JSON have all.")


def print_event(engine: "Engine", id: int) -> None:
    [details] = records(engine.show(id))
    opinion = engine.opinion(id)  # it knows the place even before `enrich`
    print_details(engine, details | {"place": opinion.place and asdict(opinion.place)})
    if details["kind"] == "story":
        _print_unfolding(engine, id, len(details["event_ids"]))
    print_opinion(opinion)
    evidence.print_summary(engine, id)


def _print_unfolding(engine: "Engine", id: int, events: int) -> None:
    """A story's top events, in order of time."""
    top = {event for (event,) in engine.events(story=id).limit(_UNFOLDED).project("event_id").fetchall()}
    console().print("How it unfolded", style="bold underline")
    evidence.print_part(
        "events", (row for row in records(engine.show(id, "events")) if row["event_id"] in top), events
    )
    if events > _UNFOLDED:
        console().print(
            f"These are the top {_UNFOLDED} of its {events:,} events. `show {id} events` lists all.\n"
        )


def print_top(
    engine: "Engine",
    limit: int | None = None,
    format: Format = "table",
    order: Order | None = None,
    stories_only: bool = False,
    by: str | None = None,
    **wanted: Any,
) -> None:
    """The top events and, in a table, the top stories of several events."""
    from et_sql.evidence.groups import groups_of
    from et_sql.evidence.listing import listings

    choice = None if order == "time" else order
    events, stories = listings(engine.store, ("event", "story"), order=choice, **wanted)
    found, in_stories = len(events), len(stories)
    most = limit or (TOP_EVENTS if format == "table" else found)
    top = (stories if stories_only else events).limit(most)
    top = top.order("started_at, rank") if order == "time" else top
    if by is not None:
        top = groups_of(engine.store, [row[0] for row in top.fetchall()], by)
    if format != "table":
        print_rows(top, format)
    elif by is not None:
        evidence.print_groups_of_each(list(records(top)))
    elif stories_only:
        print_stories(engine, top)
    else:
        print_events(engine, top)
        print_stories(engine, stories.filter("events > 1").limit(_TOP_STORIES), "Stories of several events")
    edits = len(engine.edit().filter("ids != []"))
    edited = f" Edits in force: {edits:,}; `edit` lists them." if edits else ""
    if found:
        cut = most < (in_stories if stories_only else found)
        more = f" These are the top {most:,}; --limit shows more." if cut else ""
        engine.observer.note(f"Events: {found:,}. Stories: {in_stories:,}.{more}{edited}")
    elif edits or any(wanted.values()):
        engine.observer.note(f"No event matches.{edited}")
    else:
        engine.observer.note(engine.why_no_events())

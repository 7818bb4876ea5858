"""The commands that find events and read them."""

from dataclasses import asdict
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, BadParameter, Option

from et_sql.cli.app import command
from et_sql.cli.database import Database
from et_sql.cli.event_tables import TOP_EVENTS, print_details, print_events, print_stories
from et_sql.cli.inputs import Inputs
from et_sql.cli.method import Method
from et_sql.cli.opinion import print_opinion
from et_sql.cli.output import Format, FormatOption, print_json, print_rows, records
from et_sql.cli.scale import Scale

if TYPE_CHECKING:
    from et_sql.engine import Engine

_TOP_STORIES = 5

Limit = Annotated[int | None, Option(min=1, help="How many to print: 20 in a table, all in JSON or CSV.")]


def _time_option(help: str) -> Any:
    def parse(text: str) -> datetime:
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            raise BadParameter(
                "Write it like 2020-03-23, 2020-03-23T20:30 or 2020-03-23T20:30+01:00."
            ) from None

    return Option(parser=parse, metavar="TIME", help=help)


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
        scale.detect(engine, inputs, settings)
        print_top(engine, limit, format)


@command("Events")
def events(
    database: Database,
    stories: Annotated[bool, Option("--stories", help="List stories only.")] = False,
    since: Annotated[datetime | None, _time_option("Still going at this UTC time or later.")] = None,
    until: Annotated[datetime | None, _time_option("Started before this UTC time.")] = None,
    search: Annotated[str | None, Option(help="With these words in the title or keywords.")] = None,
    order: Annotated[Literal["rank", "time"], Option(help="The order to print the top ones in.")] = "rank",
    limit: Limit = None,
    format: FormatOption = "table",
) -> None:
    """List events and stories."""
    with database.open(read_only=True) as engine:
        print_top(engine, limit, format, order, stories, since=since, until=until, search=search)


@command("Events")
def show(
    id: Annotated[int, Argument(help="An event's or a story's id.")],
    database: Database,
    merges: Annotated[bool, Option("--merges", help="Print how the paper's method formed it.")] = False,
    format: FormatOption = "table",
) -> None:
    """Open one event or story: its evidence, keywords, pattern, mood, names and posts."""
    with database.open(read_only=True) as engine:
        current = engine.current_id(id)
        if current != id:
            engine.observer.note(f"{id} has merged into {current}.")
        if merges:
            print_rows(engine.merges(current), format)
        elif format == "csv":
            print_rows(engine.show(current), format)
        elif format == "json":
            print_json(next(records(engine.show(current))) | {"opinion": asdict(engine.opinion(current))})
        else:
            print_event(engine, current)


def print_event(engine: "Engine", id: int) -> None:
    [details] = records(engine.show(id))
    print_details(engine, details)
    if details["kind"] == "story":
        print_events(engine, engine.events(story=id).limit(TOP_EVENTS).order("started_at, rank"))
    print_opinion(engine.opinion(id))


def print_top(
    engine: "Engine",
    limit: int | None = None,
    format: Format = "table",
    order: str = "rank",
    stories_only: bool = False,
    **wanted: Any,
) -> None:
    """The top events and, in a table, the top stories of several events."""
    events, stories = engine.events(**wanted), engine.stories(**wanted)
    found, in_stories = len(events), len(stories)
    most = limit or (TOP_EVENTS if format == "table" else found)
    top = (stories if stories_only else events).limit(most)
    top = top.order("started_at, rank" if order == "time" else "rank")
    if format != "table":
        print_rows(top, format)
    elif stories_only:
        print_stories(engine, top)
    else:
        print_events(engine, top)
        print_stories(engine, stories.filter("events > 1").limit(_TOP_STORIES), "Stories of several events")
    if found:
        cut = most < (in_stories if stories_only else found)
        more = f" These are the top {most:,}; --limit shows more." if cut else ""
        engine.observer.note(f"Events: {found:,}. Stories: {in_stories:,}.{more}")
    else:
        engine.observer.note("No event matches." if any(wanted.values()) else engine.why_no_events())

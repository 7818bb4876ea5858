"""`et-sql topic`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from et_sql.cli.app import command
from et_sql.cli.database import Database
from et_sql.cli.inputs import Inputs
from et_sql.cli.output import FormatOption
from et_sql.cli.services import Services
from et_sql.cli.topic import print_topic

_SPARE_POSTS = 10  # for each group to choose from, so that the screen need not show a post twice


@command("Opinion")
def topic(
    query: Annotated[
        str,
        Argument(
            help='Words, "phrases", OR, -exclusions, #tags, from:author, since:DATE and until:DATE. '
            "Quote the whole query; '' matches every post."
        ),
    ],
    inputs: Inputs,
    database: Database,
    services: Services,
    order: Annotated[
        Literal["latest", "popular", "reposted"], Option(help="Which posts come first.")
    ] = "latest",
    since: Annotated[str | None, Option(metavar="TIME", help="From this UTC date or time on.")] = None,
    until: Annotated[str | None, Option(metavar="TIME", help="Before this UTC date or time.")] = None,
    follow: Annotated[
        list[str] | None, Option(metavar="AUTHORS", help="Only these authors, with commas between them.")
    ] = None,
    follow_file: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="Only the authors in this file, one a line.")
    ] = None,
    limit: Annotated[
        int | None, Option(min=0, help="Posts to list: 5 in a table, all in JSON and CSV.")
    ] = None,
    groups: Annotated[int, Option(min=0, help="Groups to show of each kind.")] = 3,
    per_group: Annotated[int, Option(min=0, help="Posts to show in each group.")] = 2,
    read_all: Annotated[
        bool, Option("--all", help="Read every match, even if there are many and they are not yet enriched.")
    ] = False,
    format: FormatOption = "table",
) -> None:
    """Search the posts, fold the repeats, group by who, where and when, and show the mood."""
    from et_sql.topics.query import followed, full_query

    authors = followed(follow, follow_file)
    on_screen = format == "table"
    with database.open(read_only=True, has_input=inputs.given or services.given) as engine:
        full_query(engine.store, query, authors, since, until)  # a bad one is refused before loading
        inputs.load_into(engine, undated=True)
        answer = engine.topic(
            query,
            follow=authors or None,
            since=since,
            until=until,
            order=order,
            limit=5 if limit is None and on_screen else limit,
            groups=groups,
            per_group=per_group + _SPARE_POSTS * on_screen,
            all=read_all,
            service=services.service,
            server=services.server,
            max_posts=services.max_posts if services.given else None,
        )
        if answer.posts_read < answer.matches:
            engine.observer.note(
                f"Read the first {answer.posts_read:,} of {answer.matches:,} matches. "
                "To read them all, add --all, or run dedupe and enrich once."
            )
    print_topic(answer, format, per_group=per_group)

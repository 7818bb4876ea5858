"""`et-sql enrich`."""

from typing import Annotated

from typer import Option

from et_sql.cli.app import command, options_in
from et_sql.cli.database import Database
from et_sql.cli.inputs import Inputs
from et_sql.cli.opinion import print_summary
from et_sql.cli.output import FormatOption, print_rows
from et_sql.cli.scale import Scale

_option = options_in("Your own models")
_MODEL = "A Hugging Face model's name or folder, MODULE:FUNCTION, or built-in. It is remembered."


@command("Opinion")
def enrich(
    inputs: Inputs,
    database: Database,
    scale: Scale,
    names: Annotated[int, Option(min=0, help="How many names of each kind the table shows.")] = 5,
    again: Annotated[bool, Option("--again", help="Also redo the posts that are already enriched.")] = False,
    sentiment_model: Annotated[str | None, _option(_MODEL, metavar="MODEL")] = None,
    names_model: Annotated[str | None, _option("The same, for names.", metavar="MODEL")] = None,
    events_only: Annotated[
        bool | None, _option("Whether they read only the posts of events.", "--events-only/--all-posts")
    ] = None,
    format: FormatOption = "table",
) -> None:
    """Find each post's sentiment and names. Prints a summary; JSON and CSV have a row for each post."""
    from et_sql.enrichment.options import Options
    from et_sql.enrichment.stored import store_enrichment

    with database.open(has_input=inputs.given) as engine:
        options = Options.given(engine.store, sentiment_model, names_model, events_only)
        if scale.is_spark:
            from et_sql.enrichment.on_spark import enrich_on_spark

            with scale.reading(engine, inputs) as master:
                enrich_on_spark(engine.store, options, master, scale.spark_folder)
        else:
            inputs.load_into(engine, undated=True)
            store_enrichment(engine.store, options, again=again)
        if format == "table":
            print_summary(engine.summary(names=names), names=names)
        else:
            print_rows(engine.store.read("enriched_posts"), format)

"""The command that replays posts as a watch would have heard them."""

from et_sql.cli.alerting import Alerting, print_alert
from et_sql.cli.app import command
from et_sql.cli.database import Database
from et_sql.cli.inputs import Inputs
from et_sql.cli.output import FormatOption, counted, print_rows, records


@command("Events")
def alerts(inputs: Inputs, alerting: Alerting, database: Database, format: FormatOption = "table") -> None:
    """Print what watch would have said about these posts, and when."""
    with database.open(has_input=inputs.given) as engine:
        inputs.load_into(engine)
        raised = engine.alerts(**vars(alerting))
        if format == "table":
            for alert in records(raised):
                print_alert(alert)
        else:
            print_rows(raised, format)
        new = len(raised.filter("kind = 'new'"))
        engine.observer.note(f"{counted(new, 'new alert')}, and {len(raised) - new:,} of kind grown.")

"""One rendered step, and the statements that make its table."""

from dataclasses import dataclass

from et_sql.core import templates
from et_sql.core.runner import Runner, Values, parameters_of

# A hash table of a few million groups is several times quicker, for each row, than one that has to spill.
LEAST_SLICE_ROWS = 60_000
MOST_SLICES = 16  # rows that are not in the column's order are read once for each slice

_BOUNDS = ("slice_first", "slice_last")


@dataclass(frozen=True)
class Step:
    name: str
    sql: str
    needs: tuple[str, ...]
    slicing: tuple[str, str] | None = None  # a table that it reads in slices, and the column to cut by

    @property
    def parameters(self) -> set[str]:
        """The values that it has to be given."""
        return parameters_of(self.sql).difference(_BOUNDS)

    def creating(self, table: str) -> str:
        kind = "temp table" if table.startswith("temp.") else "table"
        return f"create {kind} {table} as\n{self.sql}"

    def run(self, runner: Runner, table: str, values: Values) -> None:
        sql = self.creating(table)
        for bounds in self._slices(runner) or [(None, None)]:
            runner.rows(sql, {**values, **dict(zip(_BOUNDS, bounds, strict=True))})
            sql = f"insert into {table}\n{self.sql}"

    def _slices(self, runner: Runner) -> list[tuple[object, object]]:
        if self.slicing is None:
            return []
        table, column = self.slicing
        sql = templates.render("pipeline/slices.sql", table=table, column=column)
        return runner.rows(sql, {"least_rows": LEAST_SLICE_ROWS, "most_slices": MOST_SLICES})


def sliced_rows(table: str, column: str) -> str:
    """The rows of the slice that a step is running on. The column may hold no NULL."""
    return "(from {} where {} between ${} and ${})".format(table, column, *_BOUNDS)

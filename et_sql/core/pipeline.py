"""Orders the steps of `sql/` by what they refer to, and runs them into work tables."""

import copy
import secrets
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

import duckdb

from et_sql.core import templates
from et_sql.core.runner import bound_values, quoted
from et_sql.core.steps import Step, sliced_rows
from et_sql.core.store import Store


class Pipeline:
    """One run of steps. Its work tables are temporary, and leaving the `with` block drops them.

    A template can use:
      `ref('name')`     the table of another step, or one of `inputs`; `ref('posts')` is the stored posts
                        unless `inputs` says otherwise
      `ref('name', 2)`  the table `name_2`, which the step `name` makes when its `round` is 2
      `sliced('name', 'column')`  the same as `ref`, for a step that never combines rows which differ in that
                        column. It then runs on one range of the column at a time, and needs less memory
      `inline('name')`  another step as a subquery, for one that is not worth a table
      `stored('name')`  a result table in the database
      `$name`           one of `values`, bound; `{{ name }}` reads the same value, to choose between forms
    """

    def __init__(
        self,
        store: Store,
        values: Mapping[str, Any] | None = None,
        *,
        inputs: Mapping[str, str] | None = None,
        variant: str | None = None,
        prefix: str | None = None,
    ) -> None:
        self.store = store
        self.runner = store.runner
        self.values = dict(values or {})
        self.inputs = {"posts": store.table("posts"), **(inputs or {})}
        self.variant = variant
        self._prefix = f"et_work_{secrets.token_hex(4)}_" if prefix is None else prefix
        self._made: set[str] = set()
        self._home = "temp.main"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(duckdb.Error):  # in an aborted transaction, the rollback drops them
            self.drop(*self._made)

    def table(self, name: str) -> str:
        """The SQL name of a step's table."""
        return self.inputs.get(name) or quoted(self._prefix + name)

    def rows_of(self, name: str) -> str:
        """What DuckDB reads a finished table from. Another engine's may not be in the database."""
        return self.table(name)

    def plan(self, *names: str) -> list[Step]:
        """The steps that `names` still need, each after those it refers to."""
        steps: dict[str, Step] = {}

        def visit(name: str) -> None:
            if name in steps or name in self.inputs or name in self._made:
                return
            step = self.render(name)
            for need in step.needs:
                visit(need)
            steps[name] = step

        for name in names:
            visit(name)
        return list(steps.values())

    def make(
        self,
        *names: str,
        keep: Collection[str] | None = None,
        then: Callable[[str], None] | None = None,
        after: Mapping[str, str] | None = None,
    ) -> None:
        """Make these tables. They stay, or those to `keep` do. The others go once nothing more reads them.

        `then` hears the name of each step that has run, and may add to `values` what later steps read.
        Where steps run together, `after` names for a step one that it does not read but should wait for.
        """
        steps = self.plan(*names)
        passing = {step.name for step in steps} - set(names if keep is None else keep)
        readers = Counter(need for step in steps for need in step.needs)
        for step in self._run_all(steps, after or {}):
            if then:
                then(step.name)
            readers.subtract(step.needs)
            self.drop(*(need for need in step.needs if need in passing and not readers[need]))

    def given(self, values: Mapping[str, Any]) -> Self:
        """A view of this run, with the same tables and more values."""
        view = copy.copy(self)
        view.values = {**self.values, **values}
        return view

    def reading(self, **inputs: str) -> Self:
        """A view of this run in which these inputs are other tables."""
        view = self.given({})
        view.inputs = {**self.inputs, **inputs}
        return view

    def rows(self, name: str) -> list[Any]:
        """Make a small step's table and read it."""
        self.make(name)
        return self.runner.rows(f"select * from {self.table(name)}")

    def subquery(self, name: str) -> str:
        """A step whose own needs are met already, to be read with no table made for it."""
        return f"(\n{self.render(name).sql}\n)"

    def drop(self, *names: str) -> None:
        for name in names:
            self.runner.rows(f"drop table if exists {self._own_table(name)}")
            self._made.discard(name)

    def render(self, name: str, **context: Any) -> Step:
        needs: dict[str, None] = {}
        slicing: tuple[str, str] | None = None

        def ref(need: str, round: int | None = None) -> str:
            need = need if round is None else f"{need}_{round}"
            needs[need] = None
            return self.table(need)

        def sliced(need: str, column: str) -> str:
            nonlocal slicing
            if context.get("on_spark"):
                return ref(need)
            slicing = ref(need), column
            return sliced_rows(*slicing)

        def sql_of(step: str, **arguments: Any) -> str:
            path = templates.step_path(step, self.variant)
            helpers = {"ref": ref, "sliced": sliced, "inline": inline, "stored": self._stored}
            return templates.render(path, **{**self.values, **helpers, **context, **arguments})

        def inline(step: str, **arguments: Any) -> str:
            return self.inputs.get(step) or f"(\n{sql_of(step, **arguments)}\n)"

        step, _, number = name.rpartition("_")
        sql = sql_of(step, round=int(number)) if number.isdigit() else sql_of(name)
        return Step(name, sql, tuple(needs), slicing)

    def run(self, step: Step) -> None:
        self._made.add(step.name)  # first, so that an interrupt cannot leave the table behind
        sql, values = step.creating(table := self._own_table(step.name)), bound_values(step.sql, self.values)
        with self.runner.observed(step.name, sql, values):
            step.run(self.runner, table, values)

    def _run_all(self, steps: Sequence[Step], after: Mapping[str, str]) -> Iterator[Step]:
        """Gives each step when it has run."""
        for step in steps:
            self.run(step)
            yield step

    def _stored(self, name: str) -> str:
        return self.store.table(name)

    def _own_table(self, name: str) -> str:
        return f"{self._home}.{quoted(self._prefix + name)}"

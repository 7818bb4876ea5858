"""The methods of `Engine` that correct events and stories."""

from datetime import UTC, datetime
from typing import Any

from duckdb import DuckDBPyRelation

from et_sql.edits.overlay import edits_lifted
from et_sql.errors import EtSqlError
from et_sql.evidence.api import Evidence


class Editing(Evidence):
    """Renames, hides and merges events and stories."""

    def edit(
        self,
        id: int | None = None,
        *,
        title: str | None = None,
        short_title: str | None = None,
        hide: bool = False,
        merge_into: int | None = None,
        undo: bool = False,
        number: int | None = None,
    ) -> DuckDBPyRelation:
        """Correct an event or a story, and return all corrections. With no arguments, only return them.

        `title` serves as the short title too, unless `short_title` is given. An event can merge into an event
        or move into a story, and a story can merge into a story. `undo` takes back the correction `number`,
        or else the latest one of `id`, or else the latest of all.
        """
        self._require_events()
        names = title is not None or short_title is not None
        actions = [names, hide, merge_into is not None, undo]
        if sum(actions) > 1:
            raise EtSqlError("Make one correction at a time: a title, --hide, --merge-into or --undo.")
        if number is not None and (id is not None or not undo):
            raise EtSqlError("--number says which correction to take back. Give it with --undo, and no id.")
        if undo:
            self._undo(id, number)
        elif id is None and any(actions):
            raise EtSqlError("Give the id of the event or story to correct. `events` lists them.")
        elif id is not None:
            if names:
                self._add(id, action="title", title=_one_line(title), short_title=_one_line(short_title))
            elif hide:
                self._add(id, action="hide")
            elif merge_into is not None:
                self._add(id, action="merge", **self._destination(id, merge_into))
            else:
                raise EtSqlError(f"Say what to do with {id}: --title, --hide, --merge-into or --undo.")
        return self.store.read("edit_list")

    def _add(self, id: int, **edit: Any) -> None:
        subject = self._subject(id)
        with edits_lifted(self.store):
            edits = self.store.table("edits")
            edit |= {
                "edit_id": self.runner.value(f"select coalesce(max(edit_id), 0) + 1 from {edits}"),
                "made_at": datetime.now(UTC).replace(tzinfo=None, microsecond=0),
                "kind": subject.kind,
                "subject": subject.short_title,
                "ids": [subject.id],
            }
            self.runner.rows(f"insert into {edits} by name select unnest($edit)", {"edit": edit})

    def _destination(self, id: int, into_id: int) -> dict[str, Any]:
        subject, into = self._subject(id), self._subject(into_id)
        if into.id in (subject.id, subject.story_id):
            raise EtSqlError(f"{id} is {'in ' * (into.id != subject.id)}{into.kind} {into.id} already.")
        if (subject.kind, into.kind) == ("story", "event"):
            raise EtSqlError(
                f"{id} is a story, and cannot merge into an event. The story of {into_id} is {into.story_id}."
            )
        return {"into_kind": into.kind, "into_id": into.id}

    def _undo(self, id: int | None, number: int | None) -> None:
        found = self.store.read("edit_to_undo", id=id, number=number).fetchall()
        if not found:
            which = f" {number}" if number is not None else f" of {id}" if id is not None else ""
            raise EtSqlError(f"There is no correction{which} to undo. `edit` alone lists them.")
        with edits_lifted(self.store):
            for name in ("edits", "edit_posts"):
                self.runner.rows(
                    f"delete from {self.store.table(name)} where edit_id = $id", {"id": found[0][0]}
                )


def _one_line(title: str | None) -> str | None:
    if title is not None and not title.strip():
        raise EtSqlError("A title needs some words. To get the earlier one back, use --undo.")
    return title and " ".join(title.split())

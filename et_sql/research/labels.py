"""Gives a pipeline the table `labels`, from a file, a data frame or a column of the posts."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from et_sql.core.pipeline import Pipeline
from et_sql.core.scratch import scratch_folder
from et_sql.errors import EtSqlError
from et_sql.evidence.groups import column_named
from et_sql.loading import columns, readers, unpacking
from et_sql.loading.frames import Frame, read_frame
from et_sql.loading.options import Reading
from et_sql.loading.records import Field, Records

Labels = str | PathLike[str] | Frame


def read_labels(work: Pipeline, labels: Labels | None, label: str, id: str | None) -> None:
    if labels is None:
        if id is not None:
            raise EtSqlError("--id names a column of a file of labels, and no file is given.")
        work.values |= {"by": column_named(work.store, label), "records": None}
        work.make("labels")
    else:
        with _records(work, labels, Reading(text=label, id=id, undated=True)) as records:
            fields = [Field(_id_column(records, id)), Field(_column(records, label, "--label"))]
            work.values["records"] = records.read(work, fields, [])
            work.make("labels")
    _check(work)


@contextmanager
def _records(work: Pipeline, labels: Labels, reading: Reading) -> Iterator[Records]:
    if not isinstance(labels, str | PathLike):
        if not hasattr(labels, "columns"):
            raise EtSqlError("Give the labels as a file or a data frame, with a column of post ids.")
        with read_frame(work, labels) as table:
            yield table
        return
    path = Path(labels).expanduser()
    if not path.is_file():
        raise EtSqlError(f"There is no file {path}.")
    with scratch_folder() as scratch:
        try:
            plain = unpacking.decompressed(path, scratch)
        except unpacking.CutShort:
            raise EtSqlError(f"{path} is cut short.") from None
        for records in readers.read(work, str(path), plain, reading, scratch):
            yield records
            return
    raise EtSqlError(f"There are no labels in {path}.")


def _id_column(records: Records, named: str | None) -> str:
    usual = columns.candidates("id", records.samples, Reading())
    return _column(records, named or next(iter(usual), "id"), "--id")


def _column(records: Records, name: str, option: str) -> str:
    if found := columns.find(name, records.samples):
        return found
    raise EtSqlError(
        f"The labels have no column {name}. Name it with {option}. They have: {', '.join(records.samples)}."
    )


def _check(work: Pipeline) -> None:
    [(problem, twice, known, unknown, example)] = work.rows("label_tally")
    if problem:
        raise EtSqlError(f"The labels cannot be read: {problem}.")
    if twice:
        raise EtSqlError(f"The post {twice} has several labels. Give each post one.")
    if not known:
        hint = f" Their ids, such as {example}, are not those of the posts." if unknown else ""
        raise EtSqlError(f"No post has a label.{hint}")
    if unknown:
        work.runner.observer.note(f"Left out {unknown:,} labels whose ids are no post's, such as {example}.")

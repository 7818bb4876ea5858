"""Runs jobs at the same time, so that the cores which one leaves idle serve the others."""

from collections.abc import Callable, Mapping
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from threading import Event, Lock
from typing import TypeVar

from et_sql.core.runner import Values, quoted
from et_sql.core.session import Session
from et_sql.runner import Observer

Worker = TypeVar("Worker", bound=Session)

_LOOK_SECONDS = 0.05


def side_by_side(
    session: Worker, jobs: Mapping[str, Callable[[Worker], object]], after: Mapping[str, str]
) -> None:
    """Each job has a connection and a transaction of its own, and sees only what is committed.

    They must not change the same rows. `after` names for a job an earlier one, whose results it needs.
    When one fails, those that have not finished are undone.
    """
    progress = _Progress(session.observer, dict.fromkeys(jobs, "waiting"))
    with ExitStack() as resources:
        workers = {}
        for name in jobs:
            cursor = resources.enter_context(session.runner.connection.cursor())
            cursor.execute(f"use {quoted(session.store.catalog)}; set enable_progress_bar = false")
            workers[name] = type(session)(
                cursor, schema=session.store.schema, observer=_Relay(progress, name)
            )

        runs: dict[str, Future[None]] = {}

        def run(name: str) -> None:
            if after.get(name) in jobs:
                runs[after[name]].result()
            with workers[name].store.writing():
                jobs[name](workers[name])
            progress.show(name, "done")

        pool = resources.enter_context(ThreadPoolExecutor(len(jobs)))
        try:
            for name in jobs:
                runs[name] = pool.submit(run, name)
            for ended in wait(runs.values(), return_when=FIRST_EXCEPTION).done:
                ended.result()
        finally:
            progress.stopped.set()
            while wait(runs.values(), _LOOK_SECONDS).not_done:
                for worker in workers.values():
                    worker.runner.connection.interrupt()
            session.observer.status("")


class _Progress:
    """One line for all the jobs. The observer hears of one thing at a time."""

    def __init__(self, observer: Observer, states: dict[str, str]) -> None:
        self.observer = observer
        self.turn = Lock()
        self.stopped = Event()
        self._states = states

    def show(self, job: str, state: str) -> None:
        with self.turn:
            self._states[job] = state
            self.observer.status(" | ".join(f"{name}: {state:.16}" for name, state in self._states.items()))


class _Relay(Observer):
    def __init__(self, progress: _Progress, job: str) -> None:
        self._progress, self._job = progress, job

    def step_started(self, name: str, sql: str, values: Values) -> None:
        if self._progress.stopped.is_set():
            raise InterruptedError
        with self._progress.turn:
            self._progress.observer.step_started(name, sql, values)
        self.status(name.replace("_", " "))

    def step_finished(self, name: str, seconds: float) -> None:
        with self._progress.turn:
            self._progress.observer.step_finished(name, seconds)

    def status(self, message: str) -> None:
        self._progress.show(self._job, message)

    def note(self, message: str) -> None:
        with self._progress.turn:
            self._progress.observer.note(message)

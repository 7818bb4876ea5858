"""Runs jobs at the same time, so that the cores which one leaves idle serve the others."""

from collections.abc import Callable, Mapping
from concurrent.futures import FIRST_EXCEPTION, Future, wait
from contextlib import ExitStack
from functools import partial
from threading import Event, Lock
from typing import TypeVar

from et_sql.core.lanes import Lanes
from et_sql.core.runner import Runner, Values
from et_sql.core.session import Session
from et_sql.runner import Observer

Worker = TypeVar("Worker", bound=Session)
Wait = Callable[[str], None]


def side_by_side(session: Worker, jobs: Mapping[str, Callable[[Worker, Wait], object]]) -> None:
    """Each job has a lane of its own, and must make its changes in one transaction.

    They must not change the same rows. A job that needs the results of an earlier one waits for it by name.
    When one fails, those that have not finished are undone.
    """
    progress = _Progress(session.observer, dict.fromkeys(jobs, "waiting"))
    runs: dict[str, Future[None]] = {}

    def wait_for(name: str) -> None:
        if name in jobs:
            runs[name].result()

    def run(name: str, lane: Runner) -> None:
        worker = type(session)(lane.connection, schema=session.store.schema, observer=_Relay(progress, name))
        worker.runner.trusts_settings = worker.store.is_opened_here = True
        lane.helpers.append(worker.runner)
        jobs[name](worker, wait_for)
        progress.show(name, "done")

    with ExitStack() as ending:
        ending.callback(session.observer.status, "")
        lanes = ending.enter_context(Lanes(session.store, len(jobs)))
        ending.callback(progress.stopped.set)
        for name in jobs:
            runs[name] = lanes.start(partial(run, name))
        for ended in wait(runs.values(), return_when=FIRST_EXCEPTION).done:
            ended.result()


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

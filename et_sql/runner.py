"""What a caller can hear of a run."""

from collections.abc import Mapping
from typing import Any


class Observer:
    """Hears what a run does. The default does nothing; subclass it for progress, timing or logs."""

    def step_started(self, name: str, sql: str, values: Mapping[str, Any]) -> None:
        """A named step is about to run."""

    def step_finished(self, name: str, seconds: float) -> None:
        """The step has ended."""

    def status(self, message: str) -> None:
        """A passing state, such as a countdown, that the next one replaces."""

    def note(self, message: str) -> None:
        """Something that the user should know, such as a choice made for them."""

"""The app, and the decorator that gives several commands one group of options."""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from typing import Any

import typer

app = typer.Typer(
    name="et-sql",
    help="What happened, when, where, who was named and how people felt, from social-media posts.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Command = Callable[..., None]


def command(panel: str) -> Callable[[Command], Command]:
    """Add a command. A parameter whose type is a dataclass stands for all of that class's options."""

    def register(function: Command) -> Command:
        parameters: list[inspect.Parameter] = []
        groups: dict[str, Any] = {}
        for parameter in inspect.signature(function).parameters.values():
            if dataclasses.is_dataclass(parameter.annotation):
                groups[parameter.name] = group = parameter.annotation
                parameters += inspect.signature(group).parameters.values()  # type: ignore[arg-type]
            else:
                parameters.append(parameter)

        @functools.wraps(function)
        def call(**arguments: Any) -> None:
            built = {
                name: group(**{field.name: arguments.pop(field.name) for field in dataclasses.fields(group)})
                for name, group in groups.items()
            }
            function(**arguments, **built)

        flat = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in parameters]
        call.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
        call.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
        app.command(function.__name__.rstrip("_"), rich_help_panel=panel)(call)
        return function

    return register

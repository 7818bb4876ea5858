"""The app, and the decorator that gives several commands one group of options."""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from et_sql import __version__

_PANELS = ("Start here", "Posts", "Events", "Opinion", "Research", "Warehouse")


def _with_bare_flags(parameters: list[Any]) -> list[Any]:
    """Help would show a type beside a flag, as if it took a value."""
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))


app = typer.Typer(
    name="et-sql",
    cls=_Group,
    help="What happened, when, where, who was named and how people felt, from social-media posts.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Command = Callable[..., None]


def _print_version(asked: bool) -> None:
    if asked:
        print(f"et-sql {__version__}")
        raise typer.Exit


@app.callback(epilog="Start with: et-sql demo, or et-sql run FILE --db news.duckdb -o report.html")
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    pass


def options_in(panel: str) -> Callable[..., Any]:
    """A maker of options that the help lists under one heading."""

    def option(help: str, *names: str, **settings: Any) -> Any:
        return typer.Option(*names, help=help, rich_help_panel=panel, **settings)

    return option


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
        app.command(function.__name__.rstrip("_"), cls=_Command, rich_help_panel=panel)(call)
        app.registered_commands.sort(key=lambda added: _PANELS.index(str(added.rich_help_panel)))
        return function

    return register

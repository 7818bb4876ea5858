"""Which model a job uses, how that is remembered, and how the model is found again."""

import hashlib
import inspect
import pkgutil
import re
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal

from et_sql.errors import EtSqlError

Job = Literal["sentiment", "names"]
Reader = Callable[[list[str]], Iterable[Any]]
Model = Reader | str | PathLike[str]

BUILT_IN = "built-in"

_FUNCTION_NAME = re.compile(r"[\w.]+:[\w.<>]+")
_readers: dict[str, Reader] = {}  # those that this process has been given or has loaded, by token


@dataclass(frozen=True)
class OwnModel:
    job: Job
    name: str  # module:function, a folder, or a name on the Hugging Face Hub
    version: str  # tells two functions of one name apart
    token: str

    @property
    def key(self) -> str:
        """What its readings are stored under."""
        return f"{self.job} {self.name} {self.version}"

    def reader(self) -> Reader:
        if self.token not in _readers:
            _readers[self.token] = _load(self.job, self.name, is_remembered=True)
        return _readers[self.token]


def choose(job: Job, model: Model) -> OwnModel | None:
    """Load a model that the user has named. None stands for the one that ships."""
    if callable(model):
        named = model if hasattr(model, "__qualname__") else type(model)
        name, reader = f"{named.__module__}:{named.__qualname__}", model
    elif model == BUILT_IN:
        return None
    elif not fspath(model).strip():
        raise EtSqlError(f"The name of the {job} model is empty.")
    else:
        folder = Path(model).expanduser()
        name = str(folder.resolve()) if folder.is_dir() else fspath(model)
        reader = _load(job, name, is_remembered=False)
    code = getattr(reader, "__code__", None)
    constants = [value for value in code.co_consts if isinstance(value, str | float | int)] if code else []
    version = hashlib.sha256(repr(code and (code.co_code, code.co_names, constants)).encode()).hexdigest()[:8]
    _readers[token := secrets.token_hex(8)] = reader
    return OwnModel(job, name, version, token)


def _load(job: Job, name: str, *, is_remembered: bool) -> Reader:
    if not _FUNCTION_NAME.fullmatch(name):
        from et_sql.enrichment.own_models import hugging_face

        return hugging_face.reader(job, name)
    advice = f"Give it again, or go back with `enrich --{job}-model {BUILT_IN}`." if is_remembered else ""
    try:
        function: Reader = pkgutil.resolve_name(name)
        parameters = list(inspect.signature(function).parameters)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise EtSqlError(
            f"Cannot import the {job} model {name}: {error}. It must be a function of a module that is "
            f"installed or on PYTHONPATH. {advice}".strip()
        ) from error
    # A database may come from anyone, so a name in it must not be able to call just any function.
    if parameters[:1] != ["texts"]:
        raise EtSqlError(
            f"The {job} model {name} goes by name, so its parameter must be `texts`. {advice}".strip()
        )
    return function

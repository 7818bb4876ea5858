"""Finds and renders the files of `sql/`."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket

from et_sql import text_rules
from et_sql.core.runner import literal, quoted

_PACKAGE = Path(__file__).parent.parent
SQL_ROOT = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"
DATA_ROOT = _PACKAGE / "data"

# These folders hold no steps; their files are asked for by path.
_NOT_STEPS = frozenset({"formats", "macros", "store"})


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Kept beside Python's own bytecode and, like that, done without where it cannot be written."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


_environment = jinja2.Environment(
    bytecode_cache=_CompiledTemplates(str(_PACKAGE / "__pycache__")),
    loader=jinja2.FileSystemLoader(SQL_ROOT),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.filters.update(quoted=quoted, literal=literal)
_environment.globals["rules"] = text_rules


def render(path: str, /, **context: Any) -> str:
    """The SQL of one file, named by its path below `sql/`."""
    return _environment.get_template(path).render(context).strip()


def files_in(folder: str) -> dict[str, str]:
    """The paths of a folder's files, by name."""
    return {file.stem: f"{folder}/{file.name}" for file in sorted((SQL_ROOT / folder).glob("*.sql"))}


def step_path(name: str, variant: str | None = None) -> str:
    """The file that makes `name`. Where several do, the one in the folder called `variant`."""
    paths = _step_paths()[name]
    [path] = paths if len(paths) == 1 else [path for path in paths if variant in path.split("/")]
    return path


@cache
def _step_paths() -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    for path in _environment.list_templates(["sql"]):
        if path.partition("/")[0] not in _NOT_STEPS:
            paths.setdefault(path.rpartition("/")[2].removesuffix(".sql"), []).append(path)
    return paths

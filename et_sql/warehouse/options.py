"""The keywords of the methods that both read posts and find their events."""

from typing import Any, cast

from et_sql.detection.options import DetectOptions
from et_sql.loading.options import Options


class LoadAndDetectOptions(Options, DetectOptions, total=False):
    pass


def split(options: LoadAndDetectOptions) -> tuple[Options, dict[str, Any]]:
    """Those of `load`, and the rest, which `detect` checks."""
    method = {name: value for name, value in options.items() if name not in Options.__annotations__}
    return cast(Options, {name: value for name, value in options.items() if name not in method}), method

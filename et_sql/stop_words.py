"""The stop words that ship with the package."""

from functools import cache

from et_sql.core.templates import DATA_ROOT


@cache
def stop_words() -> dict[str, list[str]]:
    """Lower-case function words by language code. `any` holds platform noise, such as `rt` and `via`."""
    files = sorted((DATA_ROOT / "stop_words").glob("*.txt"))
    return {file.stem: file.read_text(encoding="utf-8").split() for file in files}

"""What can be asked for. The command line reads these before it imports DuckDB."""

from typing import Literal

Order = Literal["rank", "time", "match"]
Part = Literal["posts", "authors", "spread", "reposts", "links", "sites", "hashtags", "events"]
